import { stringifyJson } from '../../support/json.ts';
import { escapePattern } from '../../support/pattern.ts';
import { type Answer, isText, type Message } from './proxy.ts';
import { type Exchange, fieldsOf, jsonOf, mapLeaves, type Scalar, segmentsOf, shapeOf } from './traffic.ts';

/**
 * What each fresh value of the clean run is called in this run. Without it a replayed answer would carry another run's
 * names, and a test that only reads the echo of its own request would seem to catch a dropped write.
 */
export type Translation = Map<string, string>;

/** Shorter values are too common to be replaced inside other text. */
const DISTINCT = 4;

const isId = (key: unknown): boolean => /^(id|uuid|number|key)$|[a-z]Id$|_id$/.test(String(key));

export function translationOf(clean: Exchange[], current: Exchange[]): Translation {
  const translation: Translation = new Map();
  const pair = (before: Scalar | undefined, now: Scalar | undefined): void => {
    if (before !== undefined && now !== undefined && before !== now) translation.set(String(before), String(now));
  };
  const pairFields = (before: Message, now: Message, wanted: (key: unknown, value: Scalar) => boolean): void => {
    const fields = new Map(fieldsOf(now).map(({ path, value }) => [path.join('.'), value]));
    for (const { path, value } of fieldsOf(before))
      if (wanted(path.at(-1), value)) pair(value, fields.get(path.join('.')));
  };
  const unmatched = [...clean];
  for (const [position, now] of current.entries()) {
    const index = unmatched.findIndex(({ sent }) => shapeOf(sent) === shapeOf(now.sent));
    const before = index < 0 ? clean[position] : unmatched.splice(index, 1)[0];
    if (before?.sent.method !== now.sent.method) continue;
    for (const [at, segment] of segmentsOf(before.sent.url).entries()) {
      if (index >= 0) pair(segment, segmentsOf(now.sent.url)[at]);
    }
    pairFields(before.sent, now.sent, () => true);
    if (before.answer && now.answer && now.sent.method !== 'GET') pairFields(before.answer, now.answer, isId);
  }
  return translation;
}

export function translateText(text: string, translation: Translation): string {
  const known = [...translation.keys()].filter((value) => value.length >= DISTINCT).sort((a, b) => b.length - a.length);
  if (known.length === 0) return translation.get(text) ?? text;
  const pattern = new RegExp(known.map(escapePattern).join('|'), 'g');
  return translation.get(text) ?? text.replace(pattern, (found) => translation.get(found) ?? found);
}

/** An answer of the clean run, as it would read in this one. */
export function translateAnswer(answer: Answer, translation: Translation): Answer {
  const cookies = answer.headers['set-cookie']?.map((cookie) => translateText(cookie, translation)) ?? [];
  const headers = { ...answer.headers, 'set-cookie': cookies };
  if (headers.location) {
    headers.location = headers.location.replace(/[^/]+/g, (segment) => translateText(segment, translation));
  }
  const json = jsonOf(answer);
  if (json === undefined) {
    const body = isText(answer) ? Buffer.from(translateText(answer.body.toString(), translation)) : answer.body;
    return { ...answer, headers, body };
  }
  const translated = mapLeaves(json, ({ path, value }) => {
    if (typeof value === 'string') return translateText(value, translation);
    const now = isId(path.at(-1)) || String(value).length >= DISTINCT ? translation.get(String(value)) : undefined;
    return now !== undefined && Number.isFinite(Number(now)) ? Number(now) : value;
  });
  return { ...answer, headers, body: Buffer.from(stringifyJson(translated)) };
}

/** Gives the record that a dropped POST claims to have made an id that nothing has, as a real lost write would. */
export function addPhantomId(answer: Answer, earlier: Exchange[], translation: Translation): void {
  const named = new Set(
    earlier.flatMap(({ sent }) => [...segmentsOf(sent.url), ...fieldsOf(sent).map(({ value }) => String(value))]),
  );
  const own = fieldsOf(answer).filter(({ path }) => /^(data\.)?(id|uuid|number)$/.test(path.join('.')));
  for (const id of own.map(({ value }) => String(value))) {
    if (named.has(id) || translation.has(id)) continue;
    const phantom = /^\d{1,14}$/.test(id) ? String(Number(id) + 1_000_000) : id.replace(/.{4}$/, '0000');
    translation.set(id, phantom);
  }
}
