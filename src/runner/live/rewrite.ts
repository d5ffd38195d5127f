import { isMap } from '../../scenario/compare.ts';
import type { Step } from '../../scenario/step.ts';
import type { Json } from '../../support/json.ts';
import { escapePattern } from '../../support/pattern.ts';

/** Gives a leaf's replacement. `field` is the step's option that holds it, and `key` the nearest key above it. */
export type Rewriter = (leaf: Json, field: string, key: string) => Json;

/** Options that hold the format's own words or names, and never data. */
const FIXED = new Set([
  'kind',
  'source',
  'as',
  'control',
  'save',
  'status',
  'times',
  'within',
  'stays',
  'dialog',
  'state',
]);

/** The step with each value in it passed through `change`. */
export function rewrite(step: Step, change: Rewriter): Step {
  const walk = (value: Json, field: string, key: string): Json => {
    if (Array.isArray(value)) return value.map((item) => walk(item, field, key));
    if (!isMap(value)) return change(value, field, key);
    const below = (name: string): string => (/^(equals|not|contains)$/.test(name) ? key : name);
    return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, walk(item, field, below(name))]));
  };
  const entries = Object.entries(step).filter(([, value]) => value !== undefined);
  return Object.fromEntries(
    entries.map(([field, value]) => [field, FIXED.has(field) ? value : walk(value as Json, field, field)]),
  ) as Step;
}

/** Replaces each word where it stands whole and outside any variable; the longest first, and none twice. */
export function replaceWords(text: string, words: Map<string, string>): string {
  if (words.size === 0) return text;
  const any = [...words.keys()]
    .sort((a, b) => b.length - a.length)
    .map(escapePattern)
    .join('|');
  const pattern = new RegExp(`\\{\\{[^{}]*\\}\\}|(?<![\\p{L}\\d])(?:${any})(?![\\p{L}\\d])`, 'gu');
  return text.replace(pattern, (found) => words.get(found) ?? found);
}

export const replaceWord = (text: string, word: string, by: string): string =>
  replaceWords(text, new Map([[word, by]]));
