import { selectJson } from '../../scenario/json-path.ts';
import type { Masker } from '../../secrets/masker.ts';
import { type Json, stringifyJson } from '../../support/json.ts';
import { clip, oneLine, PRINT_LIMIT } from '../../support/text.ts';
import { captured } from '../captured.ts';
import type { Content } from '../steps/content.ts';

/** Unasked, a reply gets this much. */
const GLANCE = 700;

interface Fold {
  depth: number;
  items: number;
  letters: number;
}

/** From the fullest view to the barest. */
const FOLDS: Fold[] = [
  { depth: 20, items: 500, letters: PRINT_LIMIT },
  { depth: 6, items: 20, letters: 200 },
  { depth: 4, items: 5, letters: 80 },
  { depth: 3, items: 2, letters: 60 },
  { depth: 2, items: 2, letters: 40 },
  { depth: 2, items: 1, letters: 40 },
  { depth: 1, items: 1, letters: 30 },
];

const keyText = (key: string): string => (/^[\w$-]+$/.test(key) ? key : JSON.stringify(key));

function folded(value: Json, fold: Fold, depth: number): string {
  if (typeof value === 'string') return JSON.stringify(clip(value, fold.letters));
  if (value === null || typeof value !== 'object') return stringifyJson(value);
  if (Array.isArray(value)) {
    // A list is no level of its own: a list of records shows its first ones.
    const items = value.slice(0, depth > 0 ? fold.items : 0).map((item) => folded(item, fold, depth));
    return `[${[...items, ...(value.length > items.length ? [`…${value.length} in all`] : [])].join(',')}]`;
  }
  const entries = Object.entries(value);
  if (depth <= 0 && entries.length > 0) return '{…}';
  return `{${entries.map(([key, item]) => `${keyText(key)}:${folded(item, fold, depth - 1)}`).join(',')}}`;
}

function compactJson(value: Json, limit: number): string {
  let text = '';
  for (const fold of FOLDS) {
    text = folded(value, fold, fold.depth);
    if (text.length <= limit) break;
  }
  return clip(text, limit);
}

const pageText = (html: string): string =>
  oneLine(html.replace(/<(script|style|svg)\b.*?(<\/\1>|$)/gis, ' ').replace(/<[^<>]*>/g, ' '));

/** A reply as an agent reads it: masked and short. `show` is a JSONPath, and gets more room; `$` is all of it. */
export function compactReply(content: Content, masker: Masker, { type = '', show }: { type?: string; show?: string }): string {
  const limit = show ? PRINT_LIMIT : GLANCE;
  const document = content.json();
  if (document === undefined) {
    if (content.text.slice(0, 1000).includes('\0')) return `(binary: ${type || 'no content type'})`;
    const text = /html/i.test(type) && !show ? pageText(content.text) : content.text.trim();
    return captured(text, masker, limit);
  }
  // Masked before the part is chosen, since a key is what marks its value as secret.
  const part = selectJson(show ?? '$', masker.json(document));
  if (part === undefined) return `${show} selects nothing`;
  const text = compactJson(part, limit);
  const cut = text.includes('…') && !content.text.includes('…');
  return cut && type ? `${text} (cut; show: JSONPATH prints a part)` : text;
}
