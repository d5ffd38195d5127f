import { QaError } from '../support/errors.ts';
import { type Due, dueOf } from './due.ts';
import { dueText } from './due-text.ts';
import type { Turn } from './part.ts';
import { isConfined, plays } from './roles.ts';
import { TRANSITIONS, type Transition, type TransitionName } from './table.ts';

/** Why the table does not allow this now, whoever asks. */
export function outOfOrder(name: TransitionName, { stage }: Due): string | undefined {
  const { from, does }: Transition = TRANSITIONS[name];
  if (from.includes(stage)) return undefined;
  const where =
    stage === 'open' || stage === 'retro' ? 'the round was delivered' : `the round is at the stage "${stage}"`;
  return `It is not the time to ${does}: ${where}.`;
}

/** Refuses what the table does not allow now, or not to this lease. A manager's `reason` declares a check of a fact. */
export function permit(turn: Turn, name: TransitionName, reason?: string): void {
  const { roles, does }: Transition = TRANSITIONS[name];
  const role = turn.lease?.role ?? 'manager';
  if (turn.lease?.ended && role !== 'manager') {
    throw new QaError('lease-ended', `The lease ${turn.lease.id} has ended.`, 'Hand back to the manager.');
  }
  if (name === 'lease' && isConfined(turn.caller)) {
    throw new QaError('wrong-role', '`qa run` starts the other roles.', 'Hand in what is due from you, and stop.');
  }
  const disputed = turn.session.state.round.objections.some(({ finding, lesson }) => !finding && !lesson);
  const checksFact = role === 'manager' && roles.includes('qa-manual') && (disputed || (name === 'explore' && reason));
  if (!checksFact && !roles.some((allowed) => plays(turn, allowed))) {
    const factCheck =
      role === 'manager' && name === 'explore' ? ' To check one fact yourself, add `--reason TEXT`.' : '';
    throw new QaError(
      'wrong-role',
      `A ${role} may not ${does} in this round.`,
      `That is for ${roles.join(' or ')}.${factCheck}`,
    );
  }
  const due = dueOf(turn);
  const refusal = outOfOrder(name, due);
  if (refusal) throw new QaError('out-of-order', refusal, dueText(turn, due));
}
