import { passedOrFailed } from '../../model/results.ts';
import { autotestsOf, isSettled } from '../../session/automation.ts';
import { eventsOf, type SessionState } from '../../session/state.ts';
import { type RequirementVerdict, verdictsOf } from '../../session/verdicts.ts';

export const MAX_ATTEMPTS = 5;

export const attemptsAt = (state: SessionState, id: string): number =>
  eventsOf(state, 'automated', state.round).filter(({ data }) => data.covers.includes(id)).length;

/** The requirements that the round has settled, or in an automation round all, and that still lack an autotest. */
export function pendingRequirements(state: SessionState): RequirementVerdict[] {
  const done = autotestsOf(state)
    .filter(isSettled)
    .flatMap(({ covers }) => covers);
  const skips = eventsOf(state, 'automation-skipped', state.round).map(({ data }) => data);
  return verdictsOf(state).requirements.filter(
    ({ id, runs }) =>
      (state.round.mode === 'automation' || runs.some(passedOrFailed)) &&
      !done.includes(id) &&
      !skips.some(({ covers }) => covers?.includes(id) ?? true) &&
      attemptsAt(state, id) < MAX_ATTEMPTS,
  );
}

/** A round that only leaves autotests, and has tested nothing itself, has no doubts to list and no goal to judge. */
export const onlyAutomates = ({ round }: SessionState): boolean =>
  round.mode === 'automation' &&
  round.runs.length + round.explored.length === 0 &&
  round.preflight?.reachable !== false;
