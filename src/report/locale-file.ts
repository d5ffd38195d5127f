import { closest } from 'fastest-levenshtein';
import { isMap, isNode, LineCounter, parseDocument } from 'yaml';
import * as z from 'zod';
import { QaError } from '../support/errors.ts';

const form = z.string().min(1);
const captionSchema = z.union([
  form,
  z.strictObject({ zero: form, one: form, two: form, few: form, many: form }).partial().extend({ other: form }),
]);

type Caption = z.infer<typeof captionSchema>;
export type Locale = Partial<Record<string, Caption>>;

export const placeholdersOf = (caption: Caption): string[] =>
  [...new Set(JSON.stringify(caption).match(/\{\w+\}/g))].sort();

/** Reads a project's captions. Each must have a key and the placeholders of one in `model`. */
export function parseLocale(text: string, file: string, model: Locale): Locale {
  const lineCounter = new LineCounter();
  const document = parseDocument(text.replace(/\n---\s*$/, ''), {
    lineCounter,
    schema: 'failsafe',
    prettyErrors: false,
  });
  const refusal = (offset: number | undefined, cause: string, next: string): QaError =>
    new QaError('bad-locale', `${file}:${lineCounter.linePos(offset ?? 0).line}  ${cause}`, next);
  const shape = 'Write each as `key: "text"`, or with plural forms as `key: { one: "…", other: "…" }`.';
  const [error] = document.errors;
  if (error) throw refusal(error.pos[0], error.message, shape);
  if (document.contents === null) return {};
  if (!isMap(document.contents)) throw refusal(0, 'is not a map of captions.', shape);

  const locale: Locale = {};
  for (const pair of document.contents.items) {
    const [key, at] = [String(pair.key), pair.key?.range?.[0]];
    const original = Object.hasOwn(model, key) ? model[key] : undefined;
    if (!original) throw refusal(at, `"${key}" is no caption.`, `Did you mean "${closest(key, Object.keys(model))}"?`);
    const { data: caption } = captionSchema.safeParse(isNode(pair.value) ? pair.value.toJS(document) : undefined);
    if (!caption) throw refusal(at, `"${key}" has no text.`, shape);
    const [has, needs] = [placeholdersOf(caption).join(' '), placeholdersOf(original).join(' ')];
    if (has !== needs) throw refusal(at, `"${key}" has ${has || 'no placeholder'}.`, `Give it ${needs || 'none'}.`);
    locale[key] = caption;
  }
  return locale;
}
