import * as z from 'zod';
import type { Wording } from '../../../session/events.ts';
import { listOf, priority, words } from '../fields.ts';

/** One entry under `findings`: with an `id`, or a `scenario` that has a finding, it changes that one; else it is new. */
export const entrySchema = z
  .strictObject({
    id: words,
    scenario: words,
    steps: listOf(z.number().int()),
    requirement: words.nullable(),
    title: words,
    priority,
    expected: words,
    actual: words,
    risk: words,
    decision: words,
    cause: words,
    known: words,
    status: z.enum(['open', 'withdrawn', 'awaiting-decision', 'closed-by-decision', 'fixed']),
    reason: words,
    by: words,
    where: words,
    'same-as': words,
  })
  .partial();

export type Entry = z.infer<typeof entrySchema>;

const WORDS = ['title', 'priority', 'expected', 'actual', 'risk', 'decision', 'cause', 'known'] as const;

export const wordingIn = (entry: Entry): Partial<Wording> =>
  Object.fromEntries(WORDS.filter((key) => entry[key] !== undefined).map((key) => [key, entry[key]]));
