import * as z from 'zod';
import { eventsOf, type SessionState, scenarioOf } from '../../session/state.ts';
import { clip } from '../../support/text.ts';
import { onlyAutomates } from '../automate/pending.ts';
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

const MOST_REMINDERS = 5;

/** Checks that did not hold and were then left: most missed defects were seen once. */
function redWhileExploring(state: SessionState): string[] {
  const cited = state.findings.flatMap(({ explored }) => explored);
  const { explored } = state.round;
  return explored
    .filter((one) => !cited.includes(one) && !(one.scenario && scenarioOf(state, one.scenario)))
    .filter((one) => !one.scenario || one === explored.findLast(({ scenario }) => scenario === one.scenario))
    .flatMap(({ number, scenario, steps }) => {
      const failed = steps.find(({ outcome }) => outcome === 'fail');
      return failed
        ? [`${scenario ?? `step ${number}`}: ${clip(failed.source.text, 90)} → ${clip(failed.reason, 90)}`]
        : [];
    })
    .slice(-MOST_REMINDERS);
}

function doubtGaps({ session: { state }, lease }: Turn): Gap[] {
  const { round } = state;
  const answered = eventsOf(state, 'doubts', round).map((event) => event.lease);
  const isExecutor = lease?.role === 'qa-manual';
  const working = round.leases.filter(({ role, ended }) => role === 'qa-manual' && !ended && !isExecutor);
  if (working.length > 0) {
    return working.map(({ id }) => ({
      stage: 'run',
      role: 'qa-manual',
      text: `The executor with the lease ${id} has not handed in its work.`,
    }));
  }
  const tested = round.runs.length + round.explored.length > 0 || round.preflight?.reachable !== false;
  if (
    !tested ||
    (onlyAutomates(state) && !isExecutor) ||
    (isExecutor ? answered.includes(lease.id) : answered.length > 0)
  )
    return [];
  const text =
    'Doubts: did anything look odd, or pass only in a narrow way? Test it now, or list it as { requirement, text }.';
  const red = redWhileExploring(state);
  const reminder =
    red.length > 0
      ? `\n  Red while exploring, and in no finding. A defect needs one; a wrong guess needs no answer:\n  ${red.join('\n  ')}`
      : '';
  return [{ stage: 'run', role: 'qa-manual', text: text + reminder, template: { doubts: [] } }];
}

/** A pass with a doubt is partial, and nobody hands in a run without being asked for them. */
export const doubtsPart: Part = { submit: { doubts }, gaps: doubtGaps };
