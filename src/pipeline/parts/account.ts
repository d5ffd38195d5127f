import * as z from 'zod';
import { eventsOf } from '../../session/state.ts';
import { verdictsOf } from '../../session/verdicts.ts';
import { type Gap, type Part, submitKey, type Turn } from '../part.ts';
import { isRequirement, listOf, words } from './fields.ts';

const doubt = z.preprocess(
  (value) => (typeof value === 'string' ? { text: value } : value),
  z.strictObject({ requirement: words.optional(), text: words }),
);

const doubts = submitKey({
  schema: listOf(doubt),
  roles: ['qa-manual', 'manager'],
  transition: 'account',
  take(given, { session: { state } }, refuse) {
    // A doubt that opens with a requirement's id is about it, whatever form it was sent in.
    const named = (text: string): string | undefined =>
      state.requirements.find(({ id }) => text.startsWith(id) && !/^[\p{L}\d]|^\.\d/u.test(text.slice(id.length)))?.id;
    const all = given.map(({ requirement, text }) => ({ requirement: requirement ?? named(text), text }));
    const valid = all.every(({ requirement }) => !requirement || isRequirement(state, requirement, refuse));
    return valid ? [{ type: 'doubts', data: { doubts: all } }] : [];
  },
});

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
    const shown = requirements.some(({ runs, sourceVerified }) => sourceVerified || runs.some(({ outcome }) => outcome === 'pass'));
    if (data.status !== 'met' || shown) return [{ type: 'goal', data }];
    refuse('no scenario has passed, so nothing shows that it is met');
    return [];
  },
});

function doubtGaps({ session: { state }, lease }: Turn): Gap[] {
  const { round } = state;
  const answered = eventsOf(state, 'doubts', round).map((event) => event.lease);
  const isExecutor = lease?.role === 'qa-manual';
  const working = round.leases.filter(({ role, ended }) => role === 'qa-manual' && !ended && !isExecutor);
  if (working.length > 0) {
    return working.map(({ id }) => ({ stage: 'run', role: 'qa-manual', text: `The executor with the lease ${id} has not handed in its work.` }));
  }
  const tested = round.runs.length + round.explored.length > 0 || round.preflight?.reachable !== false;
  if (!tested || (isExecutor ? answered.includes(lease.id) : answered.length > 0)) return [];
  const text = 'Doubts: did anything look odd, or pass only in a narrow way? Test it now, or list it as { requirement, text }.';
  return [{ stage: 'run', role: 'qa-manual', text, template: { doubts: [] } }];
}

function goalGaps({ session: { state } }: Turn): Gap[] {
  const { goal, preflight } = state.round;
  if (goal) return [];
  const text = preflight?.reachable === false
    ? 'The application cannot be reached. Get it running and repeat `qa start`, or end the round with the goal `not-confirmed`.'
    : "The goal: does the task's author get what they wanted?";
  const template = { goal: { status: '<met, not-met or not-confirmed…>', text: '<one sentence…>' } };
  return [{ stage: 'report', role: 'manager', text, template }];
}

/** What the agent says about the run beside its findings. */
export const accountPart: Part = {
  submit: { doubts, 'by-hand': byHand, questions, goal },
  gaps: (turn) => [...doubtGaps(turn), ...goalGaps(turn)],
};
