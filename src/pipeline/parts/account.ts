import * as z from 'zod';
import { verdictsOf } from '../../session/verdicts.ts';
import { onlyAutomates } from '../automate/pending.ts';
import { type Gap, type Part, submitKey, type Turn } from '../part.ts';
import { listOf, words } from './fields.ts';

const byHand = submitKey({
  schema: listOf(z.strictObject({ requirement: words.optional(), open: words, do: words, see: words })),
  roles: ['qa-manual', 'manager'],
  transition: 'account',
  take: (checks) => [{ type: 'hand-checks', data: { checks } }],
});

const questions = submitKey({
  schema: listOf(words),
  roles: ['qa-manual', 'manager'],
  transition: 'account',
  take: (list) => [{ type: 'questions', data: { questions: list } }],
});

const goal = submitKey({
  schema: z.strictObject({ status: z.enum(['met', 'not-met', 'not-confirmed']), text: words }),
  roles: ['manager'],
  transition: 'account',
  take(data, { session }, refuse) {
    const { requirements } = verdictsOf(session.state);
    const shown = requirements.some(
      ({ runs, sourceVerified }) => sourceVerified || runs.some(({ outcome }) => outcome === 'pass'),
    );
    if (data.status !== 'met' || shown) return [{ type: 'goal', data }];
    refuse('no scenario has passed, so nothing shows that it is met');
    return [];
  },
});

function goalGaps({ session: { state } }: Turn): Gap[] {
  const { goal, preflight } = state.round;
  if (goal || onlyAutomates(state)) return [];
  const text =
    preflight?.reachable === false
      ? 'The application cannot be reached. Get it running and repeat `qa start`, or end the round with the goal `not-confirmed`.'
      : "The goal: does the task's author get what they wanted?";
  const template = { goal: { status: '<met, not-met or not-confirmed…>', text: '<one sentence…>' } };
  return [{ stage: 'report', role: 'manager', text, template }];
}

/** What the agent says about the run beside its findings. */
export const accountPart: Part = {
  submit: { 'by-hand': byHand, questions, goal },
  gaps: goalGaps,
};
