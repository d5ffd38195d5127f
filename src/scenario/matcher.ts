import { type Json, stringifyJson } from '../support/json.ts';
import { oneLine } from '../support/text.ts';
import { isMap, isSorted, type JsonMap, order, sameJson } from './compare.ts';

export const MATCHER_WORDS = [
  'equals',
  'not',
  'contains',
  'matches',
  'gt',
  'gte',
  'lt',
  'lte',
  'length',
  'sorted',
  'absent',
  'every',
] as const;
export type MatcherWord = (typeof MATCHER_WORDS)[number];

/** `expected` and `actual` are words for a message, uncut and unmasked. */
export interface Match {
  held: boolean;
  expected: string;
  actual: string;
}

/** What a literal means: an equal value of the same type, the whole of a text, or a part of it. */
export type Reading = 'json' | 'whole' | 'part';

/** Whether a map is a matcher's words, rather than a literal object. */
export const isMatcherMap = (value: Json | undefined): value is JsonMap =>
  isMap(value) &&
  Object.keys(value).length > 0 &&
  Object.keys(value).every((key) => MATCHER_WORDS.includes(key as MatcherWord));

/** For JSON: a literal is equal and of the same type. `undefined` is a path that selected nothing. */
export const match = (matcher: Json, actual: Json | undefined): Match => verdict(matcher, actual, 'json');

/** For text: a literal is a substring, and a list is all of them. */
export const matchText = (matcher: Json, text: string | undefined): Match => verdict(matcher, text, 'part');

/** For a value, an attribute, a header or a list of texts: a literal is the whole text. */
export const matchValue = (matcher: Json, text: string | string[] | null | undefined): Match =>
  verdict(matcher, text ?? undefined, 'whole');

function verdict(matcher: Json, actual: Json | undefined, reading: Reading): Match {
  const counted = isMatcherMap(matcher) && 'length' in matcher && lengthOf(actual) !== undefined;
  const shown = actual === undefined ? 'nothing' : stringifyJson(actual);
  return {
    held: holds(matcher, actual, reading),
    expected: describeMatcher(matcher),
    actual: counted ? `length ${lengthOf(actual)}: ${shown}` : shown,
  };
}

export function holds(matcher: Json, actual: Json | undefined, reading: Reading): boolean {
  if (actual === undefined) return isMatcherMap(matcher) && sameJson(matcher, { absent: true });
  if (!isMatcherMap(matcher))
    return reading === 'part' ? contains(actual, matcher, reading) : equals(actual, matcher, reading);
  return Object.entries(matcher).every(([word, operand]) => WORDS[word as MatcherWord](actual, operand, reading));
}

const WORDS: Record<MatcherWord, (actual: Json, operand: Json, reading: Reading) => boolean> = {
  equals,
  contains,
  not: differs,
  matches: (actual, pattern) => isScalar(actual) && regexOf(String(pattern)).test(String(actual)),
  gt: (actual, operand, reading) => order(actual, operand, reading !== 'json') > 0,
  gte: (actual, operand, reading) => order(actual, operand, reading !== 'json') >= 0,
  lt: (actual, operand, reading) => order(actual, operand, reading !== 'json') < 0,
  lte: (actual, operand, reading) => order(actual, operand, reading !== 'json') <= 0,
  length: (actual, operand) => lengthOf(actual) !== undefined && holds(operand, lengthOf(actual), 'json'),
  sorted: (actual, way, reading) =>
    Array.isArray(actual) && actual.length > 0 && isSorted(actual, way === 'desc' ? -1 : 1, reading !== 'json'),
  absent: (_, wanted) => wanted === false,
  every: (actual, operand, reading) =>
    Array.isArray(actual) && actual.length > 0 && actual.every((item) => holds(operand, item, reading)),
};

function differs(actual: Json, operand: Json, reading: Reading): boolean {
  if (reading === 'part' && Array.isArray(operand)) return operand.every((item) => !holds(item, actual, reading));
  // No list equals a single value, so that could never fail. It means that no item does.
  if (Array.isArray(actual) && !Array.isArray(operand) && !isMatcherMap(operand))
    return actual.every((item) => !holds(operand, item, reading));
  return canJudge(actual, operand, reading) && !holds(operand, actual, reading);
}

/** `not` must not turn a word that cannot apply to this value, such as `contains` to null, into a pass. */
function canJudge(actual: Json, matcher: Json, reading: Reading): boolean {
  if (!isMatcherMap(matcher)) return true;
  return Object.entries(matcher).every(([word, operand]) => {
    if (word === 'matches') return isScalar(actual);
    if (word === 'contains') return isMap(actual) ? isMap(operand) : lengthOf(actual) !== undefined;
    if (word === 'length') return lengthOf(actual) !== undefined;
    if (word === 'sorted' || word === 'every') return Array.isArray(actual);
    return !/^[gl]te?$/.test(word) || !Number.isNaN(order(actual, operand, reading !== 'json'));
  });
}

const isScalar = (value: Json): boolean => typeof value !== 'object';

function lengthOf(value: Json | undefined): number | undefined {
  if (typeof value === 'string') return [...value].length;
  return Array.isArray(value) ? value.length : isMap(value) ? Object.keys(value).length : undefined;
}

function equals(actual: Json, expected: Json, reading: Reading): boolean {
  if (reading === 'json') return sameJson(actual, expected);
  if (!Array.isArray(actual)) return isScalar(expected) && String(actual) === String(expected);
  return (
    Array.isArray(expected) &&
    expected.length === actual.length &&
    expected.every((item, index) => holds(item, actual[index], 'whole'))
  );
}

function contains(actual: Json, part: Json, reading: Reading): boolean {
  if (Array.isArray(part)) {
    const asItem = Array.isArray(actual) && actual.some((item) => sameJson(item, part));
    return asItem || (part.length > 0 && part.every((item) => contains(actual, item, reading)));
  }
  if (Array.isArray(actual)) return actual.some((item) => resembles(item, part, reading));
  if (typeof actual !== 'string') return isMap(actual) && isMap(part) && resembles(actual, part, reading);
  if (isMatcherMap(part)) return holds(part, actual, reading);
  if (!isScalar(part)) return false;
  // Every text contains the empty one, and a check must be able to fail.
  const wanted = String(part);
  if (!wanted.trim()) return wanted ? actual.includes(wanted) : !actual.trim();
  return actual.includes(wanted) || (reading === 'part' && oneLine(actual).includes(oneLine(wanted)));
}

/** Like `holds`, but an object may have more keys than the expected one. */
function resembles(actual: Json | undefined, expected: Json, reading: Reading): boolean {
  if (!isMap(expected) || !isMap(actual) || !Object.keys(expected).length) return holds(expected, actual, reading);
  return Object.entries(expected).every(([key, value]) =>
    resembles(Object.hasOwn(actual, key) ? actual[key] : undefined, value, reading),
  );
}

/** A JavaScript regular expression; a leading `(?i)` sets flags. */
export function regexOf(pattern: string): RegExp {
  const [, flags = '', source = ''] = /^(?:\(\?([ims]+)\))?(.*)$/s.exec(pattern) ?? [];
  return new RegExp(source, /\\p\{/i.test(source) ? `${flags}u` : flags);
}

const PHRASES: Partial<Record<string, string>> = {
  contains: 'containing',
  gt: 'more than',
  gte: 'at least',
  lt: 'less than',
  lte: 'at most',
  every: 'each',
};

export function describeMatcher(matcher: Json): string {
  if (!isMatcherMap(matcher)) return stringifyJson(matcher);
  const phrases = Object.entries(matcher).map(([word, operand]) => {
    if (word === 'equals') return stringifyJson(operand);
    if (word === 'absent') return operand ? 'nothing' : 'a value';
    if (word === 'matches') return `matching /${operand}/`;
    if (word === 'sorted') return `sorted ${operand === 'desc' ? 'descending' : 'ascending'}`;
    return `${PHRASES[word] ?? word} ${describeMatcher(operand)}`;
  });
  return phrases.join(' and ');
}
