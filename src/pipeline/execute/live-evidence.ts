import type { Outcome, ScenarioResult, StepResult } from '../../model/results.ts';
import { exitOf, printResults } from '../../runner/print/results.ts';
import type { Scenario } from '../../scenario/scenario.ts';
import { scenarioOf } from '../../session/state.ts';
import { type ExitCode, QaError } from '../../support/errors.ts';
import type { Turn } from '../part.ts';
import { record } from '../record.ts';
import { worstOf } from './acceptance.ts';
import { acceptorFor } from './acceptor.ts';
import { draftFindings } from './draft-findings.ts';
import { newBatch, stored } from './evidence.ts';
import { recordNew, revise } from './recording.ts';
import { revisionOf } from './revision.ts';
import { findingLines, revisionLine } from './run-notes.ts';

/** Every step of the range counts, so that a failed check cannot be left out of it. */
function resultOf({ id, source }: Scenario, live: StepResult[]): ScenarioResult {
  const steps = live.map((step, index) => ({ ...step, number: index + 1, pictures: undefined }));
  const culprit = steps.find(({ outcome }) => outcome === 'fail') ?? steps.find(({ outcome }) => outcome !== 'pass');
  return {
    id,
    file: source.file,
    outcome: (culprit?.outcome ?? 'pass') as Outcome,
    reason: culprit ? `step ${culprit.number}: ${culprit.reason}` : '',
    steps,
    labels: [...new Set(steps.flatMap(({ labels }) => labels ?? []))],
    leftovers: [],
    pictures: [],
    traceId: '',
    startedAt: new Date().toISOString(),
    ms: steps.reduce((sum, { ms }) => sum + ms, 0),
  };
}

/** Records a scenario that cannot be repeated, such as one with a one-time link, on the evidence of its live steps. */
export async function countLive(
  turn: Turn,
  scenario: Scenario,
  steps: StepResult[],
  once: string,
): Promise<{ exit: ExitCode; lines: string[] }> {
  const { session } = turn;
  const before = session.state;
  const recorded = scenarioOf(before, scenario.id);
  if (recorded && !recorded.once)
    throw new QaError('repeatable', `${scenario.id} is recorded as one that can be repeated.`, 'Leave `--once` out.');
  const revision = recorded && revisionOf(before, recorded, scenario);
  if (revision) revise(turn, revision);
  if (revision && !revision.taken)
    throw new QaError('red-scenario', revisionLine(revision), 'Give the reason with `--why`.');
  if (!recorded) recordNew(turn, scenario, once);
  const seen = resultOf(scenario, steps);
  const accept = await acceptorFor(turn, [seen]);
  const results = [accept(seen, scenario)];
  const worst = worstOf(results);
  const attempts = { failed: worst.outcome === 'fail' ? 1 : 0, of: 1 };
  record(turn, 'execute', {
    type: 'scenario-ran',
    data: { scenario: scenario.id, ...worst, attempts, by: 'live', ...stored(session, newBatch(session), results) },
  });
  await draftFindings(turn);
  return { exit: exitOf(results), lines: [printResults(results), ...findingLines(before, session.state)] };
}
