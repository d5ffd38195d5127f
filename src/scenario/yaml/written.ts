import type { Json } from '../../support/json.ts';
import { isMap } from '../compare.ts';
import { LIMITS } from '../limits.ts';
import { Refusal } from './problems.ts';

export interface Entry {
  key: string;
  line: number;
  value: Written;
}

/** A value as a file has it: with its line and, for a scalar, the text that was typed. */
export type Written =
  | { kind: 'scalar'; line: number; value: Json; text: string }
  | { kind: 'list'; line: number; items: Written[] }
  | { kind: 'map'; line: number; entries: Entry[] };

export const tooDeep = (line: number): Refusal =>
  new Refusal(
    `values are nested more than ${LIMITS.nesting} deep`,
    'Flatten them, or send such a body as raw text.',
    line,
  );

/** Data that came from no file. */
export function writtenOf(data: unknown, line = 0, depth = 0): Written {
  if (depth > LIMITS.nesting) throw tooDeep(line);
  if (Array.isArray(data)) return { kind: 'list', line, items: data.map((item) => writtenOf(item, line, depth + 1)) };
  if (!isMap(data)) return { kind: 'scalar', line, value: (data ?? null) as Json, text: String(data ?? '') };
  const given = Object.entries(data).filter(([, value]) => value !== undefined);
  return {
    kind: 'map',
    line,
    entries: given.map(([key, value]) => ({ key, line, value: writtenOf(value, line, depth + 1) })),
  };
}

export function jsonOf(written: Written): Json {
  if (written.kind === 'scalar') return written.value;
  if (written.kind === 'list') return written.items.map(jsonOf);
  return Object.fromEntries(written.entries.map(({ key, value }) => [key, jsonOf(value)]));
}

/** Whether nothing at all follows the key or the dash. */
export const isBlank = (written: Written): boolean =>
  written.kind === 'scalar' && written.value === null && written.text === '';

/** The items of a list; anything else is a list of one. */
export const itemsOf = (written: Written): Written[] =>
  written.kind === 'list' ? written.items : isBlank(written) ? [] : [written];

export function entriesOf(written: Written, what: string, example: string): Entry[] {
  if (written.kind === 'map') return written.entries;
  if (isBlank(written)) return [];
  throw new Refusal(`${what} must have keys and values`, `Write it like ${example}`, written.line);
}

/** The text as it was typed, so that `007` and `1.10` stay what they are. */
export function textOf(written: Written, what: string): string {
  if (isBlank(written))
    throw new Refusal(`${what} has no value`, 'Give it one. Empty text is written "".', written.line);
  if (written.kind === 'scalar') return written.text;
  const remedy = 'Give one value. Text that starts with a bracket or a brace needs quotes.';
  throw new Refusal(`${what} must be text, not a ${written.kind}`, remedy, written.line);
}
