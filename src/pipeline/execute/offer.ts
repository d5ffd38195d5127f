import { printResults } from '../../runner/print/results.ts';
import type { Scenario } from '../../scenario/scenario.ts';
import type { NewEvent, Revision, Run } from '../../session/events.ts';
import { runOf, type SessionState, scenarioOf } from '../../session/state.ts';
import type { Turn } from '../part.ts';
import { record } from '../record.ts';
import { draftFindings } from './draft-findings.ts';
import { recordNew, revise } from './recording.ts';
import { revisionOf } from './revision.ts';
import { type Ran, runBatch } from './run-batch.ts';
import { findingLines, revisionLine, runNotes } from './run-notes.ts';
import { restoreCopies } from './scenario-files.ts';

export interface Offered {
  ran: Ran[];
  /** Revisions that were not taken. Their scenarios did not run. */
  refused: Revision[];
  lines: string[];
}

/** Runs scenarios and journals them: as runs if they are recorded, else as exploration. */
async function execute(turn: Turn, scenarios: Scenario[], by: Run['by']): Promise<{ ran: Ran[]; lines: string[] }> {
  const before = turn.session.state;
  const counts = ({ id }: Scenario): boolean => scenarioOf(before, id) !== undefined;
  const ran = await runBatch(turn, scenarios, by, counts);
  let number = turn.session.state.round.explored.length;
  const events = ran.map(({ scenario, run }): NewEvent => {
    if (counts(scenario)) return { type: 'scenario-ran', data: run };
    const steps = (run.results.find(({ outcome }) => outcome === run.outcome) ?? run.results[0])?.steps ?? [];
    return { type: 'explored', data: { number: ++number, steps, scenario: scenario.id, tried: { scenario, run } } };
  });
  record(turn, 'execute', ...events);
  await draftFindings(turn);
  const after = turn.session.state;
  const results = ran.flatMap((one) => one.results);
  const printed = results.length > 0 ? [printResults(results)] : [];
  return { ran, lines: [...printed, ...runNotes(after, ran), ...findingLines(before, after)] };
}

const hasRun = ({ round }: SessionState, id: string): boolean => {
  const run = runOf(round, id);
  // A run that the surroundings stopped is tried again.
  return run !== undefined && !run.results.some(({ blockedBy }) => blockedBy);
};

/** Runs the recorded scenarios that this round has not run yet. */
export async function replayRecorded(turn: Turn): Promise<string[]> {
  const { state, root } = turn.session;
  restoreCopies(root, state);
  const due = state.scenarios.filter(({ scenario, once }) => !once && !hasRun(state, scenario.id));
  return (
    await execute(
      turn,
      due.map(({ scenario }) => scenario),
      'replay',
    )
  ).lines;
}

/**
 * Takes scenarios from an agent or a file. A new one is recorded and runs; one that differs from its recorded version
 * proposes a revision. From an agent, one that covers nothing is exploration, and an unchanged one runs again.
 */
export async function offer(turn: Turn, scenarios: Scenario[], by: 'agent' | 'replay'): Promise<Offered> {
  const { session } = turn;
  const unrun = scenarios.flatMap((scenario) => {
    const recorded = scenarioOf(session.state, scenario.id);
    const differs = recorded && !recorded.once && revisionOf(session.state, recorded, scenario);
    const interrupted = recorded?.round === session.state.round.number && recorded.redIn === undefined;
    return differs && !interrupted && !runOf(session.state.round, scenario.id) ? [recorded.scenario] : [];
  });
  const lines = (await execute(turn, unrun, 'replay')).lines;
  const refused: Revision[] = [];
  const due = scenarios.filter((scenario) => {
    const recorded = scenarioOf(session.state, scenario.id);
    if (!recorded && (by === 'replay' || scenario.covers.length > 0)) recordNew(turn, scenario);
    const revision = recorded && revisionOf(session.state, recorded, scenario);
    if (!revision) return by === 'agent' || !runOf(session.state.round, scenario.id);
    revise(turn, revision);
    if (revision.red || by === 'replay') lines.push(revisionLine(revision));
    if (!revision.taken) refused.push(revision);
    return revision.taken;
  });
  const executed = await execute(turn, due, by);
  return { ran: executed.ran, refused, lines: [...lines, ...executed.lines] };
}
