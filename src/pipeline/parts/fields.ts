import * as z from 'zod';
import { PRIORITIES } from '../../model/results.ts';
import type { SessionState } from '../../session/state.ts';

/** An agent's words. A number is its digits, and a blank of a template that was left in is no answer. */
export const words = z.preprocess(
  (value) => (['number', 'bigint', 'boolean'].includes(typeof value) ? String(value) : value),
  z
    .string()
    .trim()
    .min(1, 'is empty')
    .refine((text) => !/^<.*…>$/.test(text), 'is still the blank of the template'),
);

/** In any letter case. */
export const priority = z.preprocess(
  (value) => PRIORITIES.find((known) => known.toLowerCase() === String(value).toLowerCase()) ?? value,
  z.enum(PRIORITIES),
);

/** One, or a list. */
export const listOf = <T extends z.ZodType>(item: T) =>
  z.preprocess((value) => (value === null ? [] : Array.isArray(value) ? value : [value]), z.array(item));

/** Whether the session has this requirement. If not, it is refused. */
export function isRequirement(state: SessionState, id: string, refuse: (problem: string) => void): boolean {
  const ids = state.requirements.map((requirement) => requirement.id);
  if (!ids.includes(id)) refuse(`${id} is no requirement of this task (${ids.join(', ') || 'it has none yet'})`);
  return ids.includes(id);
}
