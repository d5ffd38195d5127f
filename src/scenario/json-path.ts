import { compile, type JSONPathQuery, type JSONValue } from 'json-p3';
import { messageOf, QaError } from '../support/errors.ts';
import type { Json } from '../support/json.ts';
import { isMap } from './compare.ts';
import { isMatcherMap, type Match, match } from './matcher.ts';

const NAMES_AND_INDEXES = /^\$(?:\.[a-z_][\w-]*|\[(?:0|[1-9]\d{0,8})\])*$/i;
const STRINGS = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/g;
const STRINGS_AND_LONG_INTEGERS = new RegExp(`${STRINGS.source}|(?<![\\w.])-?\\d{16,}(?![\\w.])`, 'g');

/** Throws a `QaError` unless `path` is JSONPath (RFC 9535). */
export function checkJsonPath(path: string): void {
  if (!NAMES_AND_INDEXES.test(path)) compiled(path);
}

function compiled(path: string): JSONPathQuery {
  try {
    return compile(path);
  } catch (error) {
    const remedy = 'Write it like $.items[0].name, $[*].id or $[?@.name == "Ann"].id.';
    throw new QaError('bad-json-path', `${path} is not a JSONPath: ${messageOf(error)}`, remedy);
  }
}

/** What a path selects; nothing is `undefined`. A path that could select several always gives a list. */
export function selectJson(path: string, document: Json): Json | undefined {
  if (NAMES_AND_INDEXES.test(path)) {
    const keys = [...path.matchAll(/\.([^.[]+)|\d+/g)].map(([index, name]) => name ?? Number(index));
    return valueAt(document, keys);
  }
  // The library compares doubles. For a filter, integers beyond them are compared as text.
  const exact = path.replace(STRINGS_AND_LONG_INTEGERS, (token) =>
    /^["']/.test(token) || Number.isSafeInteger(Number(token)) ? token : `"${token}"`,
  );
  const query = compiled(exact);
  const searched = path.includes('?') ? withoutBigInts(document, exact === path ? Number : String) : document;
  const values = query.query(searched as JSONValue).nodes.map((node) => valueAt(document, node.location) ?? null);
  return query.singularQuery() || !values.length ? values[0] : values;
}

function valueAt(document: Json, keys: (string | number)[]): Json | undefined {
  return keys.reduce<Json | undefined>((value, key) => {
    if (Array.isArray(value)) return key === 'length' ? value.length : typeof key === 'number' ? value[key] : undefined;
    return isMap(value) && typeof key === 'string' && Object.hasOwn(value, key) ? value[key] : undefined;
  }, document);
}

function withoutBigInts(value: Json, convert: (big: bigint) => Json): Json {
  if (typeof value === 'bigint') return convert(value);
  if (Array.isArray(value)) return value.map((item) => withoutBigInts(item, convert));
  if (!isMap(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, withoutBigInts(item, convert)]));
}

/** Whether a path looks a row up by a filter, rather than listing rows. */
export const isLookUp = (path: string): boolean => /^[^*]*\?[^*]*$/.test(path.replace(STRINGS, ''));

/** What `save` keeps: a filter that finds one row gives that row's value, not a list of one. */
export function savedJson(path: string, document: Json): Json | undefined {
  const selected = selectJson(path, document);
  return isLookUp(path) && Array.isArray(selected) && selected.length === 1 ? selected[0] : selected;
}

/** Whether a matcher speaks of a list. */
export function expectsList(matcher: Json): boolean {
  if (!isMatcherMap(matcher)) return Array.isArray(matcher);
  return Object.entries(matcher).some(([word, operand]) =>
    word === 'not' || word === 'equals'
      ? expectsList(operand)
      : ['contains', 'length', 'sorted', 'every'].includes(word),
  );
}

/** One entry of `json:`. The one row that a filter finds may be compared with a single value. */
export const matchAt = (path: string, matcher: Json, document: Json): Match =>
  match(matcher, (expectsList(matcher) ? selectJson : savedJson)(path, document));
