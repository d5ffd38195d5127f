import type { Scenario } from '../../scenario/scenario.ts';
import type { NewEvent, Revision } from '../../session/events.ts';
import { scenarioOf } from '../../session/state.ts';
import type { Turn } from '../part.ts';
import { record } from '../record.ts';
import { isPlaceholder } from './revision.ts';
import { newCopyPath, removeCopy, writeCopy } from './scenario-files.ts';

/** Records a scenario that the session does not have yet. It takes the place of a `missing` one for its requirement. */
export function recordNew(turn: Turn, scenario: Scenario, once?: string): void {
  const { state, root, id } = turn.session;
  const replaced = state.scenarios.filter(
    (recorded) =>
      isPlaceholder(state, recorded) &&
      recorded.scenario.covers.length > 0 &&
      recorded.scenario.covers.every((requirement) => scenario.covers.includes(requirement)),
  );
  const file = newCopyPath(id, scenario.id);
  const drops = replaced.map(
    (old): NewEvent => ({
      type: 'scenario-dropped',
      data: { scenario: old.scenario.id, reason: 'It recorded a missing feature.', by: scenario.id },
    }),
  );
  record(turn, 'execute', { type: 'scenario-recorded', data: { scenario, file, once } }, ...drops);
  writeCopy(root, { file, scenario });
  for (const old of replaced) removeCopy(root, old);
}

export function revise(turn: Turn, revision: Revision): void {
  record(turn, 'execute', { type: 'scenario-revised', data: revision });
  const recorded = scenarioOf(turn.session.state, revision.scenario);
  if (recorded && revision.taken) writeCopy(turn.session.root, recorded);
}
