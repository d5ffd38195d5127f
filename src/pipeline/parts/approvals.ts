import * as z from 'zod';
import type { NewEvent } from '../../session/events.ts';
import { scenarioOf } from '../../session/state.ts';
import { irreversibleSteps, sendApproved } from '../execute/irreversible.ts';
import { revise } from '../execute/recording.ts';
import { type Gap, type Part, submitKey, type Turn } from '../part.ts';
import { record } from '../record.ts';
import { listOf, words } from './fields.ts';

/** Approves what waits for a person in a scenario: its revision, or else one run of its irreversible steps. */
function approve(turn: Turn, id: string, by: string): string | undefined {
  const { state } = turn.session;
  const revision = state.round.revisions.find(({ scenario, needs }) => scenario === id && needs === 'person');
  if (revision && !revision.why) return `${id} must first be sent with \`why:\``;
  if (revision) return void revise(turn, { ...revision, taken: true, needs: undefined, approvedBy: by });
  const scenario = scenarioOf(state, id)?.scenario;
  const steps = scenario ? irreversibleSteps(scenario) : [];
  if (steps.length === 0) return `${id} has nothing that waits for an approval`;
  if (state.round.irreversible.some(({ step, status }) => status === 'sent' && steps.includes(step))) {
    return `a step of ${id} was sent and not confirmed. Find out what became of it first (\`reconciled\`)`;
  }
  record(
    turn,
    'account',
    ...steps.map((step): NewEvent => ({ type: 'irreversible', data: { step, status: 'approved', by } })),
  );
  return undefined;
}

const approvals = submitKey({
  schema: listOf(z.strictObject({ scenario: words, by: words })),
  roles: ['manager'],
  transition: 'account',
  take(entries, turn, refuse) {
    for (const { scenario, by } of entries) {
      const attended = turn.session.state.round.agent === 'chat';
      const problem = attended ? approve(turn, scenario, by) : 'nobody can be asked in an unattended round';
      if (problem) refuse(problem);
    }
    return [];
  },
});

const reconciled = submitKey({
  schema: listOf(z.strictObject({ step: words, note: words })),
  roles: ['qa-manual', 'manager'],
  transition: 'account',
  take: (entries, { session }, refuse) =>
    entries.flatMap(({ step, note }): NewEvent[] => {
      const sent = session.state.round.irreversible.some((one) => one.step === step && one.status === 'sent');
      if (!sent) refuse(`no step ${JSON.stringify(step)} waits for that`);
      return sent ? [{ type: 'irreversible', data: { step, status: 'confirmed', note } }] : [];
    }),
});

/** What only a person may allow: an irreversible step, or replacing a value that a requirement states. */
export const approvalsPart: Part = {
  submit: { reconciled, approvals },
  runOptions: (turn) => ({ approve: async (step) => sendApproved(turn, step) }),
  gaps: ({ session }) =>
    session.state.round.irreversible
      .filter(({ status }) => status === 'sent')
      .map(
        ({ step }): Gap => ({
          stage: 'run',
          role: 'qa-manual',
          text: `Sent, not confirmed: ${step}. Do not repeat it; read from the application whether it took effect.`,
          template: { reconciled: [{ step, note: '<what became of it…>' }] },
        }),
      ),
};
