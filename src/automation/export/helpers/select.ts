import type { Json } from '../../../support/json.ts';

export type Selection = (value: Json) => Json[];

export const QUOTED = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/;

export function childrenOf(value: Json): Json[] {
  return value !== null && typeof value === 'object' ? Object.values(value) : [];
}

export function literalIn(text: string): Json {
  if (/^-?\d{16,}$/.test(text)) return BigInt(text);
  if (!text.startsWith("'")) return JSON.parse(text);
  const escapes: Record<string, string> = { '"': '\\"', "\\'": "'" };
  return JSON.parse(`"${text.slice(1, -1).replace(/\\.|"/g, (found) => escapes[found] ?? found)}"`);
}

/** Comparisons and tests for existence, joined by `&&` and `||`. */
export function filterOf(text: string): (row: Json) => boolean {
  const tokens = new RegExp(`&&|\\|\\||[=!<>]=|[<>!]|(?:${QUOTED.source}|[^\\s&|=!<>])+`, 'g');
  const alternatives: string[][][] = [[[]]];
  for (const token of text.replace(/^\((.*)\)$/s, '$1').match(tokens) ?? []) {
    if (token === '||') alternatives.push([[]]);
    else if (token === '&&') alternatives.at(-1)?.push([]);
    else alternatives.at(-1)?.at(-1)?.push(token);
  }
  const operand = (token = ''): ((row: Json) => Json | undefined) => {
    if (token.startsWith('@')) return selectorOf(token.slice(1));
    const value = literalIn(token);
    return () => value;
  };
  const condition = ([first, operator, second]: string[]): ((row: Json) => boolean) => {
    const left = operand(first === '!' ? operator : first);
    if (second === undefined) return (row) => (left(row) === undefined) === (first === '!');
    const right = operand(second);
    return (row) => {
      const [a, b] = [left(row), right(row)] as [number, number];
      const ordered = /^(string,string|(number|bigint),(number|bigint))$/.test(`${typeof a},${typeof b}`);
      const equal = a === b || (typeof a === 'object' && JSON.stringify(a) === JSON.stringify(b));
      if (operator === '!=') return !equal;
      return (
        (equal && /=/.test(`${operator}`)) ||
        (ordered && (operator?.[0] === '<' ? a < b : operator?.[0] === '>' && a > b))
      );
    };
  };
  const tests = alternatives.map((conditions) => conditions.map(condition));
  return (row) => tests.some((all) => all.every((one) => one(row)));
}

export function selectionOf(text: string): Selection {
  if (text === '*') return childrenOf;
  if (text.startsWith('?')) {
    const wanted = filterOf(text.slice(1).trim());
    return (value) => childrenOf(value).filter(wanted);
  }
  const [, from, to] = /^(-?\d+)?:(-?\d+)?$/.exec(text) ?? [];
  if (from || to)
    return (value) => (Array.isArray(value) ? value.slice(Number(from ?? 0), to ? Number(to) : undefined) : []);
  const key = literalIn(text);
  return (value) => {
    const inList = Array.isArray(value) && (typeof key === 'number' ? value.at(key) : key === 'length' && value.length);
    if (Array.isArray(value))
      return inList === undefined || (typeof key !== 'number' && key !== 'length') ? [] : [inList];
    return childrenOf(value).filter((_, index) => Object.keys(value ?? {})[index] === key);
  };
}

/**
 * What a JSONPath selects, without its `$`. Nothing is `undefined`; a path that could select several gives a list.
 * It knows names, indexes, slices, `*`, `..` and filters, and throws for the rest.
 */
export function selectorOf(path: string): (document: Json) => Json | undefined {
  const inBrackets = `(?:${QUOTED.source}|\\[(?:${QUOTED.source}|[^\\]'"])*\\]|[^[\\]'"])*`;
  const segments = [...path.matchAll(new RegExp(`(\\.\\.)?(?:\\.?([^.[\\]()\\s]+)|\\[(${inBrackets})\\])`, 'gy'))];
  if (segments.map(([whole]) => whole).join('') !== path) throw new Error(`cannot read the JSONPath $${path}`);
  const withDescendants: Selection = (value) => [value, ...childrenOf(value).flatMap(withDescendants)];
  const steps = segments.flatMap(([, deep, name, inside = '']) => [
    ...(deep ? [withDescendants] : []),
    selectionOf(name ? (name === '*' ? name : JSON.stringify(name)) : inside.trim()),
  ]);
  const several = /[*?:]|\.\./.test(path.replace(new RegExp(QUOTED, 'g'), ''));
  return (document) => {
    const found = steps.reduce<Json[]>((values, step) => values.flatMap(step), [document]);
    return several && found.length > 0 ? found : found[0];
  };
}
