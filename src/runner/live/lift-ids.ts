import { isMap } from '../../scenario/compare.ts';
import type { Step } from '../../scenario/step.ts';
import { stepLine } from '../../scenario/write.ts';
import { type Json, stringifyJson } from '../../support/json.ts';
import { splitRequest } from '../http/send.ts';
import type { Draft } from './keep.ts';
import { replaceWord, rewrite } from './rewrite.ts';

/** An id that the application handed out, and how a replay gets its own. */
interface Handed {
  value: string | number | bigint;
  /** What it is the id of, in the singular: `cart`. */
  thing: string;
  name: string;
  /** A JSONPath into the reply, or the place in the page's path, counted from its end. */
  at: string | number;
}

/** The most telling first: a number within a project is what addresses use, where there is one. */
const ID_KEYS = [/^(number|iid)$/, /^_?(id|uuid|guid)$/i, /(_id|[a-z]Id)$/, /^(key|slug|token|code)$|[_a-z]token$/i];
/** A value this long is the same thing wherever it stands. A shorter one, such as 3, needs its context. */
const DISTINCTIVE = 6;

const singular = (word: string): string =>
  word
    .toLowerCase()
    .replace(/ies$/, 'y')
    .replace(/(?<!s)s$/, '')
    .replace(/\W/g, '_');
const segmentsOf = (path: string): string[] =>
  path
    .replace(/[?#].*/, '')
    .split('/')
    .filter(Boolean);
const thingOfKey = (key: string): string | undefined =>
  /([A-Za-z]+?)(?:_id|Id|_number)\W*$/.exec(key)?.[1]?.toLowerCase();
const rank = (key: string): number => ID_KEYS.findIndex((pattern) => pattern.test(key));

function idsIn(value: Json | undefined, at: string, thing: string, depth = 0): (Handed & { rank: number })[] {
  if (!isMap(value) || depth > 2) return [];
  return Object.entries(value).flatMap(([key, item]) => {
    const path = /^\w+$/.test(key) ? `${at}.${key}` : `${at}[${JSON.stringify(key)}]`;
    if (isMap(item)) return idsIn(item, path, /^(data|result|item)$/.test(key) ? thing : singular(key), depth + 1);
    if (rank(key) < 0 || item === '' || item === null || typeof item === 'boolean' || Array.isArray(item)) return [];
    const own = thingOfKey(key) ?? thing;
    return [
      { value: item, thing: own, name: rank(key) === 3 ? singular(key) : own, at: path, rank: depth * 10 + rank(key) },
    ];
  });
}

function handedBy({ step, result, read }: Draft): Handed[] {
  const wrote = result.requests.some((request) => request.write);
  if (step.kind === 'api') {
    const words = segmentsOf(splitRequest(step.subject).path).filter((word) => /^[a-z][\w-]*$/i.test(word));
    const ids = idsIn(read?.json(), '$', singular(words.at(-1) ?? 'item')).sort((a, b) => a.rank - b.rank);
    const sent = stepLine({ ...step, json: undefined });
    const isNew = (text: string): boolean => text.length < DISTINCTIVE || !sent.includes(text);
    // Of what a read gives, only tokens are new each time.
    return ids.filter(({ value, name }) => (wrote || name.includes('token')) && isNew(String(value)));
  }
  const landed = wrote && result.effects.findLast((effect) => effect.kind === 'navigation');
  const segments = landed ? segmentsOf(landed.text.split(' ')[0] ?? '') : [];
  const posted = result.requests.filter((request) => request.write).flatMap((request) => segmentsOf(request.path));
  return segments.flatMap((value, index) => {
    const thing = singular(segments[index - 1] ?? 'item');
    const isId = /^(\d+|(?=.*\d)[\w-]{6,})$/.test(value) && !posted.includes(value);
    return isId ? [{ value, thing, name: thing, at: index - segments.length }] : [];
  });
}

/** A short id in an address: after the name of its thing, as in `/carts/3` or `?cart_id=3`. */
const inAddresses = (text: string, { value, thing }: Handed, variable: string): string =>
  text.replace(/(?<=([\w-]+)[/=])[\w-]+(?=$|[/?&#\s."])/g, (id, before: string) =>
    id === String(value) && (thingOfKey(before) ?? singular(before)) === thing ? variable : id,
  );

function withVariable(step: Step, id: Handed, name: string): Step {
  const [text, variable] = [String(id.value), `{{${name}}}`];
  const aboutIt = segmentsOf(String(step.subject).replace(/^[A-Z]+ /, '')).some((word) => singular(word) === id.thing);
  return rewrite(step, (leaf, _, key) => {
    if (leaf === null || typeof leaf === 'boolean') return leaf;
    const lastKey = /\w+$/.exec(key)?.[0] ?? '';
    const ownKey = typeof id.at === 'string' && id.at.endsWith(`.${lastKey}`) && aboutIt;
    const named = (thingOfKey(key) ?? singular(lastKey)) === id.thing || ownKey;
    if (leaf === id.value && (named || text.length >= DISTINCTIVE)) return variable;
    if (typeof leaf !== 'string') return leaf;
    if (text.length >= DISTINCTIVE || (named && leaf === text)) return replaceWord(leaf, text, variable);
    const spoken = new RegExp(`(\\b${id.thing} #?|#)${text}(?![\\w.,]\\d|\\w)`, 'gi');
    return inAddresses(leaf, id, variable).replace(spoken, `$1${variable}`);
  });
}

function saving(draft: Draft, id: Handed, name: string): Draft[] {
  const { step } = draft;
  if (step.kind === 'api') return [{ ...draft, step: { ...step, save: { ...step.save, [name]: String(id.at) } } }];
  const subject = `location.pathname.split('/').filter(Boolean).at(${id.at})`;
  const is = { matches: /^\d+$/.test(String(id.value)) ? '^\\d+$' : `^[\\w-]{${String(id.value).length}}$` };
  const reading: Step = { kind: 'eval', subject, is, save: name, as: step.as, source: step.source };
  return [draft, { ...draft, step: reading, result: { ...draft.result, requests: [], effects: [] } }];
}

function freeName(wanted: string, taken: Set<string>): string {
  const base = /^[a-z]/.test(wanted) ? wanted : 'id';
  let name = base;
  for (let count = 2; taken.has(name); count++) name = `${base}${count}`;
  return name;
}

/** Where later steps use an id that a write returned, the write saves it and they use the variable. */
export function liftIds(drafts: Draft[], taken: Set<string>, notes: string[]): Draft[] {
  const [first, ...after] = drafts;
  if (!first) return [];
  let [head, rest] = [[first], after];
  for (const id of handedBy(first)) {
    const { step } = head[0] ?? first;
    const own =
      step.kind === 'api' ? Object.entries(step.save ?? {}).find(([, path]) => path === id.at)?.[0] : undefined;
    const name = own ?? freeName(id.name, taken);
    const changed = rest.map((draft) => ({ ...draft, step: withVariable(draft.step, id, name) }));
    if (stringifyJson(changed.map(({ step }) => step)) === stringifyJson(rest.map(({ step }) => step))) continue;
    taken.add(name);
    rest = changed;
    head = [...saving(head[0] ?? first, id, name), ...head.slice(1)];
    notes.push(`The ${id.name} that step ${first.number} returned is now {{${name}}}.`);
  }
  return [...head, ...liftIds(rest, taken, notes)];
}
