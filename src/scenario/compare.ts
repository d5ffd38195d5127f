import type { Json } from '../support/json.ts';
import { compareDecimals, numberInText } from './decimal.ts';

export type JsonMap = { [key: string]: Json };

export const isMap = (value: unknown): value is JsonMap =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const isNumber = (value: Json | undefined): value is number | bigint =>
  typeof value === 'number' || typeof value === 'bigint';

/** Equal, and of the same type. The order of keys does not count. */
export function sameJson(a: Json | undefined, b: Json | undefined): boolean {
  if (Array.isArray(a)) return Array.isArray(b) && a.length === b.length && a.every((item, i) => sameJson(item, b[i]));
  if (!isMap(a)) return a === b || (isNumber(a) && isNumber(b) && a <= b && a >= b);
  const keys = Object.keys(a);
  return (
    isMap(b) &&
    keys.length === Object.keys(b).length &&
    keys.every((key) => Object.hasOwn(b, key) && sameJson(a[key], b[key]))
  );
}

const ISO_DATE = /^\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d.*)?$/;

function instantOf(value: Json): number {
  if (typeof value !== 'string' || !ISO_DATE.test(value)) return Number.NaN;
  return Date.parse(/:\d\d(\.\d+)?$/.test(value) && !/[+-]\d\d:\d\d$/.test(value) ? `${value}Z` : value);
}

/** Negative if `a` comes first, as numbers or as ISO dates. NaN where they are neither, so that no comparison holds. */
export function order(a: Json, b: Json, drawn: boolean): number {
  const between = instantOf(a) - instantOf(b);
  if (!Number.isNaN(between)) return between;
  const [left, right] = [a, b].map((value) => (drawn && typeof value === 'string' ? numberInText(value) : value));
  return compareDecimals(left, right);
}

/**
 * Whether a list rises (`direction` 1) or falls (-1). Amounts and dates go by value. Other text may follow the
 * alphabet, with or without regard to numbers in it, or character codes: databases differ in that.
 */
export function isSorted(items: Json[], direction: number, drawn: boolean): boolean {
  const follows = (compare: (a: Json, b: Json) => number): boolean =>
    items.slice(1).every((item, index) => compare(items[index] ?? null, item) * direction <= 0);
  const wording = new Set(items.map((item) => String(item).replace(/[-−\d.,\s]/g, '')));
  const byValue = (a: Json, b: Json): number => order(a, b, drawn && wording.size === 1);
  if (items.every((item) => byValue(item, item) === 0)) return follows(byValue);
  if (!items.every((item) => typeof item === 'string')) return false;
  const alphabets = [true, false].map((numeric) => new Intl.Collator('en', { numeric, sensitivity: 'base' }));
  return (
    alphabets.some((alphabet) => follows((a, b) => alphabet.compare(String(a), String(b)))) ||
    follows((a, b) => Number(String(a) > String(b)) - Number(String(a) < String(b)))
  );
}
