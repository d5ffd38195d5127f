import type { Role } from '../session/events.ts';
import type { Round } from '../session/state.ts';
import type { Gap, Turn } from './part.ts';
import { PARTS } from './parts.ts';
import { STAGES, type Stage } from './table.ts';

export interface Due {
  stage: Stage;
  /** Whose turn it is. Nobody's when only the tool has work left, or the round is over. */
  role?: Role;
  /** Every gap that is left, in the order of the stages. */
  gaps: Gap[];
}

const order = (stage: Stage): number => STAGES.indexOf(stage);

/** Where a round stands when no gap holds it back. */
const restingStage = ({ deliveredAt, wrappedUpAt }: Round): Stage =>
  wrappedUpAt ? 'open' : deliveredAt ? 'retro' : 'report';

/** What must happen next. It is computed from the journal alone, so any process can resume from it. */
export function dueOf(turn: Turn): Due {
  const { round } = turn.session.state;
  const resting = restingStage(round);
  if (round.agent === 'none' || resting === 'open') return { stage: resting, gaps: [] };
  const gaps = PARTS.flatMap((part) => part.gaps?.(turn) ?? [])
    .filter(({ stage }) => (resting === 'retro' ? stage === 'retro' : order(stage) <= order(resting)))
    .sort((one, other) => order(one.stage) - order(other.stage));
  return { stage: gaps[0]?.stage ?? resting, role: gaps[0]?.role, gaps };
}
