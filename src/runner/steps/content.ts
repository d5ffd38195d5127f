import type { CheckRecord } from '../../model/results.ts';
import { matchAt, savedJson } from '../../scenario/json-path.ts';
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

const notJson = ({ text }: Content): string => (text.trim() ? `text that is not JSON: ${text}` : 'an empty body');

export function jsonChecks(matchers: Record<string, Json> = {}, content: Content, masker: Masker): CheckRecord[] {
  return Object.entries(matchers).map(([path, matcher]) => {
    const document = content.json();
    // Without this, `absent` would hold on an error page.
    if (document === undefined)
      return checkOf(path, { held: false, expected: 'JSON', actual: notJson(content) }, masker);
    const found = matchAt(path, matcher, document);
    if (found.actual === 'nothing' || masker.member(path, found.actual) !== MASK) return checkOf(path, found, masker);
    return checkOf(path, { ...found, actual: MASK, ...(typeof matcher !== 'object' && { expected: MASK }) }, masker);
  });
}

/** Makes the random values in a reply known as secret. For a reply that issues a token, under whatever key. */
export function hideIssued(value: Json | undefined, masker: Masker, key = ''): void {
  if (typeof value === 'string') {
    const random = /^(?=.*\d)(?=.*[a-z])[\w.~+/=-]{20,}$/i.test(value);
    if (random && !/(id|url|name|_at|fingerprint)$/i.test(key)) masker.add(value);
  } else if (value && typeof value === 'object') {
    for (const [name, item] of Object.entries(value)) hideIssued(item, masker, name);
  }
}

/** Saves what can be saved, even from a step that fails, since cleanup may need it. Gives a check for each miss. */
export function saveValues(paths: Record<string, string> = {}, content: Content, setting: Setting): CheckRecord[] {
  const { masker } = setting.options;
  return Object.entries(paths).flatMap(([name, path]) => {
    const document = content.json();
    const value = document === undefined ? (path === '$' ? content.text.trim() : undefined) : savedJson(path, document);
    if (value === undefined) {
      const actual = document === undefined ? notJson(content) : 'nothing';
      return [checkOf(path, { held: false, expected: `a value to save as ${name}`, actual }, masker)];
    }
    if (typeof value === 'string' && [name, path].some((key) => masker.member(key, value) === MASK)) masker.add(value);
    setting.save(name, value);
    return [];
  });
}
