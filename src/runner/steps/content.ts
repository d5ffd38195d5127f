import type { CheckRecord } from '../../model/results.ts';
import { selectJson } from '../../scenario/json-path.ts';
import { match } from '../../scenario/matcher.ts';
import { MASK, type Masker } from '../../secrets/masker.ts';
import { type Json, parseJson } from '../../support/json.ts';
import { clip, oneLine } from '../../support/text.ts';
import { captured } from '../captured.ts';
import type { Setting } from './setting.ts';

const WORDS_LIMIT = 200;

/** A reply's body or a program's output, unmasked. `json` is nothing where the text is no JSON. */
export interface Content {
  text: string;
  json(): Json | undefined;
}

export function contentOf(text: string): Content {
  let parsed: { value?: Json } | undefined;
  const parse = (): { value?: Json } => {
    try {
      return { value: parseJson(text) };
    } catch {
      return {};
    }
  };
  return {
    text,
    json() {
      parsed ??= parse();
      return parsed.value;
    },
  };
}

const words = (text: string, masker: Masker): string => clip(oneLine(captured(text, masker)), WORDS_LIMIT);

/** A matcher's answer as evidence. */
export function checkOf(what: string, found: Omit<CheckRecord, 'what' | 'reads'>, masker: Masker): CheckRecord {
  const [expected, actual] = [words(found.expected, masker), words(found.actual, masker)];
  return { what: masker.text(what), expected, actual, held: found.held, reads: 'content' };
}

/** Whether a value under this name is masked for its name alone, like a `password`. */
function isSecretUnder(name: string, value: Json | undefined, masker: Masker): boolean {
  if (typeof value !== 'string' || value === MASK) return false;
  return (masker.json({ [name]: value }) as Record<string, Json>)[name] === MASK;
}

const lastKey = (path: string): string => /([\w-]+)['"]?\]?$/.exec(path)?.[1] ?? '';

const notJson = ({ text }: Content): string => (text.trim() ? `text that is not JSON: ${text}` : 'an empty body');

export function jsonChecks(matchers: Record<string, Json> = {}, content: Content, masker: Masker): CheckRecord[] {
  return Object.entries(matchers).map(([path, matcher]) => {
    const document = content.json();
    // Without this, `absent` would hold on an error page.
    if (document === undefined) return checkOf(path, { held: false, expected: 'JSON', actual: notJson(content) }, masker);
    const value = selectJson(path, document);
    const found = match(matcher, value);
    const hidden = isSecretUnder(lastKey(path), value, masker);
    return checkOf(path, hidden ? { ...found, actual: MASK, ...(found.held && { expected: MASK }) } : found, masker);
  });
}

/** Saves what can be saved, even from a step that fails, since cleanup may need it. Gives a check for each miss. */
export function saveValues(paths: Record<string, string> = {}, content: Content, setting: Setting): CheckRecord[] {
  const { masker } = setting.options;
  return Object.entries(paths).flatMap(([name, path]) => {
    const document = content.json();
    const value = document === undefined ? (path === '$' ? content.text.trim() : undefined) : selectJson(path, document);
    if (value === undefined) {
      const actual = document === undefined ? notJson(content) : 'nothing';
      return [checkOf(path, { held: false, expected: `a value to save as ${name}`, actual }, masker)];
    }
    if ([name, lastKey(path)].some((key) => isSecretUnder(key, value, masker))) masker.add(value as string);
    setting.save(name, value);
    return [];
  });
}
