import { passedOrFailed } from '../../model/results.ts';
import type { Scenario } from '../../scenario/scenario.ts';
import type { Run } from '../events.ts';
import { runOf, type SessionState, scenarioOf } from '../state.ts';
import { followRun } from './findings.ts';
import { type Folds, put } from './folds.ts';

/** A round tests one build, so a failure stands however often the same scenario passes after it. */
function counted(earlier: Run | undefined, run: Run): Run {
  if (earlier?.outcome !== 'fail') return run;
  if (!passedOrFailed(run)) return earlier;
  const failed = earlier.attempts.failed + run.attempts.failed;
  return {
    ...(run.outcome === 'fail' ? run : earlier),
    attempts: { failed, of: earlier.attempts.of + run.attempts.of },
  };
}

function confirm({ requirements }: SessionState, { covers }: Scenario): void {
  for (const requirement of requirements) if (covers.includes(requirement.id)) requirement.outdated = undefined;
}

export const scenarioFolds: Folds = {
  defined({ definitions }, { definitions: added }) {
    for (const kind of ['actors', 'fixtures', 'flows', 'targets', 'vars'] as const) {
      Object.assign(definitions[kind], added[kind]);
    }
  },
  'scenario-recorded'(state, data) {
    const known = scenarioOf(state, data.scenario.id);
    // Two branches may each have recorded this id. A red version is not replaced without a revision.
    if (known?.redIn !== undefined) return;
    confirm(state, data.scenario);
    put(state.scenarios, { ...data, round: known?.round ?? state.round.number }, (other) => other === known);
  },
  'scenario-revised'(state, revision) {
    const { round } = state;
    round.revisions = round.revisions.filter(({ scenario, taken }) => taken || scenario !== revision.scenario);
    round.revisions.push(revision);
    const recorded = scenarioOf(state, revision.scenario);
    if (!recorded || !revision.taken) return;
    recorded.scenario = revision.proposed;
    confirm(state, revision.proposed);
    // A revision that needed no reason, such as a new `effect`, leaves this build's failure standing.
    const stands = revision.kind === 'repair' && !revision.red && runOf(round, revision.scenario)?.outcome === 'fail';
    if (!stands) round.runs = round.runs.filter(({ scenario }) => scenario !== revision.scenario);
  },
  'scenario-dropped'(state, dropped) {
    const { round } = state;
    const { scenario: id, by } = dropped;
    round.dropped.push(dropped);
    round.plan = round.plan.filter((item) => item.id !== id);
    round.runs = round.runs.filter(({ scenario }) => scenario !== id);
    state.scenarios = state.scenarios.filter(({ scenario }) => scenario.id !== id);
    for (const finding of state.findings) finding.scenarios = finding.scenarios.map((one) => (one === id && by) || one);
  },
  'scenario-ran'(state, ran) {
    const run = counted(runOf(state.round, ran.scenario), ran);
    put(state.round.runs, run, ({ scenario }) => scenario === run.scenario);
    const recorded = scenarioOf(state, run.scenario);
    if (recorded && run.outcome === 'fail') recorded.redIn = state.round.number;
    if (recorded && run.outcome === 'pass') recorded.redIn = undefined;
    if (recorded && ran.by !== 'replay') confirm(state, recorded.scenario);
    followRun(state, run);
  },
  judged({ judgments }, judged) {
    put(judgments, judged, ({ claim, sha256 }) => claim === judged.claim && sha256 === judged.sha256);
  },
};
