import * as z from 'zod';
import type { NewEvent, ReviewSubject } from '../../session/events.ts';
import type { Round } from '../../session/state.ts';
import { type Gap, type Part, submitKey } from '../part.ts';
import type { Stage } from '../table.ts';
import { listOf, words } from './fields.ts';

const STAGE_OF: Record<ReviewSubject, Stage> = { plan: 'plan', brief: 'design', report: 'report' };
const MOST_ITEMS = 8;

/**
 * The documents that still wait for a review. Under `review: light` that is the report alone, and only where the work
 * was handed to roles: an agent that plays them all has no fresh context to ask, and reviews itself in its doubts.
 */
export function unreviewed(round: Round): ReviewSubject[] {
  if (round.mode !== 'full' || round.preflight?.reachable === false) return [];
  const delegated = round.leases.some(({ role }) => role === 'qa-manual' || role === 'reviewer');
  const before: ReviewSubject[] = round.review === 'full' && round.plan.length > 0 ? ['plan', 'brief'] : [];
  const subjects: ReviewSubject[] = round.review === 'full' || delegated ? [...before, 'report'] : [];
  return subjects.filter((subject) => !round.reviews.some((review) => review.subject === subject));
}

const review = submitKey({
  schema: listOf(words),
  roles: ['reviewer'],
  transition: 'review',
  take(texts, { session: { state } }, refuse) {
    const { round } = state;
    const [subject = 'report'] = unreviewed(round);
    const earlier = round.reviews.flatMap(({ items }) => items).length;
    const items = texts.map((text, index) => ({ id: `R${earlier + index + 1}`, text }));
    if (subject === 'report' && !round.goal) refuse('the report is not written yet');
    else if (items.length > MOST_ITEMS) refuse(`give at most ${MOST_ITEMS} items: those that would change the outcome`);
    else return [{ type: 'reviewed', data: { subject, items } }];
    return [];
  },
});

const answers = submitKey({
  schema: z.record(z.string(), words),
  roles: ['manager'],
  transition: 'review',
  take(given, { session }, refuse) {
    const ids = session.state.round.reviews.flatMap(({ items }) => items.map(({ id }) => id));
    return Object.entries(given).flatMap(([id, answer]): NewEvent[] => {
      if (!ids.includes(id)) refuse(`${id} is no item of a review`);
      return ids.includes(id) ? [{ type: 'review-answered', data: { id, answer } }] : [];
    });
  },
});

/** It stands last among the parts, so that a document is reviewed when nothing else in its stage is left. */
export const reviewPart: Part = {
  submit: { review, answers },
  gaps({ session: { state } }) {
    const { round } = state;
    const open = round.reviews.flatMap(({ subject, items }) =>
      items
        .filter(({ answer }) => !answer)
        .map(
          ({ id, text }): Gap => ({
            stage: STAGE_OF[subject],
            role: 'manager',
            text: `${id}, from the review of the ${subject}: ${text}`,
            template: { answers: { [id]: '<what you did about it, or why nothing…>' } },
          }),
        ),
    );
    const due = unreviewed(round)
      .slice(0, 1)
      .map(
        (subject): Gap => ({
          stage: STAGE_OF[subject],
          role: 'reviewer',
          text: `A review of the ${subject}, from a fresh context (\`qa next --role reviewer\`): what would change the outcome?`,
          template: { review: [] },
        }),
      );
    return [...open, ...due];
  },
};
