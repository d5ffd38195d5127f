import { passedOrFailed, type StepResult } from '../../model/results.ts';
import { stepsOf } from '../../scenario/kinds.ts';
import type { Scenario } from '../../scenario/scenario.ts';
import type { Step } from '../../scenario/step.ts';
import type { Turn } from '../part.ts';
import { record } from '../record.ts';

/** Each by its text, which is how an approval names it. */
export const irreversibleSteps = (scenario: Scenario): string[] =>
  stepsOf(scenario).flatMap((step) => ('irreversible' in step && step.irreversible ? [step.source.text] : []));

/** Uses up a person's approval, and journals the intent before the step is sent. */
export function sendApproved(turn: Turn, { source }: Step): boolean {
  const { agent, irreversible } = turn.session.state.round;
  const approved =
    agent === 'chat' && irreversible.some(({ step, status }) => step === source.text && status === 'approved');
  if (approved) record(turn, 'execute', { type: 'irreversible', data: { step: source.text, status: 'sent' } });
  return approved;
}

/** Marks the irreversible steps that are known to have ended. The others stay "sent, not confirmed". */
export function confirmSent(turn: Turn, results: StepResult[]): void {
  for (const { step, status } of turn.session.state.round.irreversible) {
    const ended = results.some(
      ({ source, outcome, requests }) =>
        source.text === step && passedOrFailed({ outcome }) && requests.every(({ write, status }) => !write || status),
    );
    if (status === 'sent' && ended)
      record(turn, 'execute', { type: 'irreversible', data: { step, status: 'confirmed' } });
  }
}
