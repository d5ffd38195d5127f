import { htmlText } from '../../scenario/html-text.ts';
import { selectJson } from '../../scenario/json-path.ts';
import type { Masker } from '../../secrets/masker.ts';
import { type Json, stringifyJson } from '../../support/json.ts';
import { clip, PRINT_LIMIT } from '../../support/text.ts';
import { captured } from '../captured.ts';
import type { Content } from '../steps/content.ts';

/** Unasked, a reply gets this much. */
const GLANCE = 700;

interface Fold {
  depth: number;
  items: number;
  letters: number;
  /** Leaves out links and blanks. */
  lean?: boolean;
}

/** From the fullest view to the barest. */
const FOLDS: Fold[] = [
  { depth: 200, items: PRINT_LIMIT, letters: PRINT_LIMIT },
  { depth: 6, items: 20, letters: 200 },
  { depth: 4, items: 5, letters: 80, lean: true },
  { depth: 3, items: 2, letters: 60, lean: true },
  { depth: 2, items: 2, letters: 40, lean: true },
  { depth: 2, items: 1, letters: 40, lean: true },
  { depth: 1, items: 1, letters: 30, lean: true },
];

/** Of several large records, the names of many say more than the whole of one. */
const LIST_FOLDS: Fold[] = [
  { depth: 1, items: 3, letters: 40, lean: true },
  { depth: 0, items: 12, letters: 30 },
];

const keyText = (key: string): string => (/^[\w$-]+$/.test(key) ? key : JSON.stringify(key));

const isDull = (key: string, value: Json): boolean =>
  value === null || value === '' || (/(url|href|link)s?$/i.test(key) && typeof value !== 'number');

/** Too deep to show, a record still shows what it is called. */
const isName = (key: string, value: Json): boolean =>
  /^(id|number|name|login|title)$/.test(key) && typeof value !== 'object';

function folded(value: Json, fold: Fold, depth: number): string {
  if (typeof value === 'string') return JSON.stringify(clip(value, fold.letters));
  if (value === null || typeof value !== 'object') return stringifyJson(value);
  if (Array.isArray(value)) {
    // A list is no level of its own: a list of records shows its first ones.
    const items = value.slice(0, fold.items).map((item) => folded(item, fold, depth));
    return value.length > items.length ? `[${value.length} in all: ${items.join(',')},…]` : `[${items.join(',')}]`;
  }
  const entries = Object.entries(value);
  const shown = entries.filter((entry) => (depth > 0 ? !(fold.lean && isDull(...entry)) : isName(...entry)));
  const members = shown.map(([key, item]) => `${keyText(key)}:${folded(item, fold, depth - 1)}`);
  return `{${[...members, ...(shown.length < entries.length ? ['…'] : [])].join(',')}}`;
}

function compactJson(value: Json, limit: number): { text: string; cut: boolean } {
  let text = '';
  const several = Array.isArray(value) && value.length > 1;
  for (const fold of several ? [...FOLDS.filter(({ items }) => items > 1), ...LIST_FOLDS] : FOLDS) {
    text = folded(value, fold, fold.depth);
    if (text.length <= limit) return { text, cut: fold !== FOLDS[0] };
  }
  return { text: clip(text, limit), cut: true };
}

/** A reply as an agent reads it: masked and short. `show` is a JSONPath, and gets more room; `$` is all of it. */
export function compactReply(
  content: Content,
  masker: Masker,
  { type = '', show }: { type?: string; show?: string },
): string {
  const limit = show ? PRINT_LIMIT : GLANCE;
  const document = content.json();
  if (document === undefined) {
    if (content.text.slice(0, 1000).includes('\0')) return `(binary: ${type || 'no content type'})`;
    const text = /html/i.test(type) && !show ? htmlText(content.text) : content.text.trim();
    return captured(text, masker, limit);
  }
  // Masked before the part is chosen, since a key is what marks its value as secret.
  const part = selectJson(show ?? '$', masker.json(document));
  if (part === undefined) return `${show} selects nothing`;
  const { text, cut } = compactJson(part, limit);
  return cut && type ? `${text} (more with show: JSONPATH)` : text;
}
