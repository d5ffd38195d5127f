import * as z from 'zod';
import type { NewEvent } from '../../session/events.ts';
import { requirementsOf } from '../../session/state.ts';
import { verdictsOf } from '../../session/verdicts.ts';
import { freeId, isQuoted } from '../open/requirements.ts';
import { type Part, submitKey } from '../part.ts';
import { isRequirement, listOf, words } from './fields.ts';

const entry = z.strictObject({
  id: words.pipe(z.string().regex(/^[\p{L}\d][\p{L}\d ._-]{0,23}$/u, 'is no id, such as FR-7')).optional(),
  quote: words.optional(),
  channel: z.enum(['ui', 'api', 'static']).optional(),
});

const requirements = submitKey({
  schema: listOf(entry),
  roles: ['manager'],
  transition: 'require',
  take(entries, { session: { state } }, refuse) {
    const all: { id: string; quote: string; by: 'code' | 'agent' }[] = [...state.requirements];
    return entries.flatMap(({ id, quote, channel }): NewEvent[] => {
      const known = all.find((one) => (id ? one.id === id : one.quote === quote));
      if (
        known &&
        quote &&
        !isQuoted({ ...state.task, title: '', body: known.quote, fields: {}, comments: [], links: [] }, quote)
      ) {
        refuse(`${known.id} is taken, and keeps its quote. Leave the id out to add a requirement`);
      } else if (known)
        return [{ type: 'requirement', data: { id: known.id, quote: known.quote, by: known.by, channel } }];
      else if (!quote) refuse(`${id ?? 'a new requirement'} needs a \`quote\`: the task's own words`);
      else if (!isQuoted(state.task, quote))
        refuse(`the task does not say ${JSON.stringify(quote)}. Quote it word for word`);
      else {
        const data = { id: id ?? freeId(all.map((one) => one.id)), quote, by: 'agent' as const, channel };
        all.push(data);
        return [{ type: 'requirement', data }];
      }
      return [];
    });
  },
});

const dismiss = submitKey({
  schema: z.record(z.string(), words.nullable()),
  roles: ['manager'],
  transition: 'require',
  take(reasons, { session: { state } }, refuse) {
    const failing = verdictsOf(state).requirements.filter(({ verdict }) => verdict === 'fail');
    return Object.entries(reasons).flatMap(([id, reason]): NewEvent[] => {
      if (!isRequirement(state, id, refuse)) return [];
      if (!failing.some((one) => one.id === id))
        return [{ type: 'requirement-dismissed', data: { id, reason: reason ?? undefined } }];
      refuse(`${id} has failed, so it stays. A person may close its finding by decision`);
      return [];
    });
  },
});

const grade = submitKey({
  schema: z.preprocess(
    (value) => (typeof value === 'string' ? { grade: value } : value),
    z.strictObject({ grade: z.enum(['clear', 'gaps', 'poor']), note: words.optional() }),
  ),
  roles: ['manager'],
  transition: 'require',
  take: (data) => [{ type: 'requirements-graded', data }],
});

/** What is to be tested. */
export const requirementsPart: Part = {
  submit: { requirements, dismiss, grade },
  gaps({ session: { state } }) {
    if (requirementsOf(state).length > 0 || state.round.grade?.grade === 'poor') return [];
    return [
      {
        stage: 'task',
        role: 'manager',
        text: 'The task lists no criteria. Add each thing that it asks for, or `grade: poor` if nothing in it can be tested.',
        template: { requirements: [{ quote: "<the task's own words…>" }] },
      },
    ];
  },
};
