import { stringifyJson } from '../../support/json.ts';
import type { Answer } from './proxy.ts';
import { jsonOf, type Leaf, leavesOf, mapLeaves, type Scalar } from './traffic.ts';
import { type Translation, translateText } from './translation.ts';

/** A value of a read that a break changes. */
export interface Changeable {
  /** Its JSONPath, or its text on a page. */
  name: string;
  /** The answer with the value changed. Nothing where the value is not in it. */
  change(answer: Answer, translation: Translation): Answer | undefined;
}

const NEXT = 'abcdefghijklmnopqrstuvwxyza ABCDEFGHIJKLMNOPQRSTUVWXYZA 01234567890';

/** A value of the same type that neither equals nor contains this one. */
function altered(value: Scalar): Scalar {
  if (typeof value === 'boolean') return !value;
  if (typeof value === 'number') return value + 1;
  if (typeof value === 'bigint') return value + 1n;
  return (
    value.replace(/[\p{L}\d]/gu, (sign) => (NEXT.includes(sign) ? (NEXT[NEXT.indexOf(sign) + 1] ?? 'x') : 'x')) || 'x'
  );
}

const jsonPath = (path: Leaf['path']): string =>
  `$${path.map((key) => (typeof key === 'number' ? `[${key}]` : `.${key}`)).join('')}`;
const inAnyRow = (path: Leaf['path']): string => jsonPath(path).replace(/\[\d+\]/g, '[*]');

function jsonValue({ path, value }: Leaf, known: boolean): Changeable {
  return {
    name: inAnyRow(path),
    change(answer, translation) {
      const json = jsonOf(answer);
      // Rows shift between runs, so a known value is found by what it is, and any other changes in each row.
      const isIt = (leaf: Leaf): boolean =>
        inAnyRow(leaf.path) === inAnyRow(path) &&
        (!known || String(leaf.value) === translateText(String(value), translation));
      if (json === undefined || !leavesOf(json).some(isIt)) return undefined;
      const changed = mapLeaves(json, (leaf) => (isIt(leaf) ? altered(leaf.value) : leaf.value));
      return { ...answer, body: Buffer.from(stringifyJson(changed)) };
    },
  };
}

const MARKUP = /(<(?:script|style)\b[\s\S]*?<\/(?:script|style)>|<[^>]*>)/i;
const textsOf = (page: string): string[] => page.split(MARKUP).filter((_part, index) => index % 2 === 0);

function pageText(text: string): Changeable {
  return {
    name: JSON.stringify(text),
    change(answer, translation) {
      const now = translateText(text, translation);
      const page = answer.body.toString();
      const parts = page
        .split(MARKUP)
        .map((part, index) => (index % 2 ? part : part.replaceAll(now, String(altered(now)))));
      return parts.join('') === page ? undefined : { ...answer, body: Buffer.from(parts.join('')) };
    },
  };
}

const distinct = (values: Changeable[]): Changeable[] =>
  values.filter(({ name }, index) => values.findIndex((other) => other.name === name) === index);

/** The values of a clean answer that a break can change: first those in `known`, in that order. */
export function changeableValues(answer: Answer, known: string[]): Changeable[] {
  const json = jsonOf(answer);
  if (json !== undefined) {
    const leaves = leavesOf(json);
    const preferred = known.flatMap((text) => leaves.filter(({ value }) => String(value) === text));
    const others = [...new Map(leaves.map((leaf) => [inAnyRow(leaf.path), leaf])).values()];
    return distinct([
      ...preferred.map((leaf) => jsonValue(leaf, true)),
      ...others.map((leaf) => jsonValue(leaf, false)),
    ]);
  }
  const page = answer.body.toString();
  const texts = textsOf(/<main\b[\s\S]*/i.exec(page)?.[0] ?? page)
    .map((text) => text.trim())
    .filter(Boolean);
  const preferred = known.filter((text) => text.length > 1 && textsOf(page).some((part) => part.includes(text)));
  const figures = texts.filter((text) => /\d/.test(text));
  return distinct([...preferred, ...figures, ...texts].slice(0, 50).map(pageText));
}
