import { wordingOf } from '../../session/failure.ts';
import { claimFindingId } from '../../session/finding-ids.ts';
import { scenarioOf } from '../../session/state.ts';
import type { Turn } from '../part.ts';
import { record } from '../record.ts';

/** Opens a finding for each failed scenario that has none. It may be repeated, as after a crash. */
export async function draftFindings(turn: Turn): Promise<void> {
  const { state } = turn.session;
  for (const run of state.round.runs.filter(({ outcome }) => outcome === 'fail')) {
    const scenario = scenarioOf(state, run.scenario)?.scenario;
    const known = state.findings.some(
      (finding) => finding.scenarios.includes(run.scenario) && (finding.status !== 'withdrawn' || finding.run === run),
    );
    if (known || !scenario) continue;
    const data = {
      ...(await claimFindingId(turn.session)),
      requirement: scenario.covers[0] ?? null,
      wording: wordingOf(scenario, run),
      wordedBy: 'tool' as const,
      scenarios: [scenario.id],
      explored: [],
    };
    record(turn, 'execute', { type: 'finding-opened', data });
  }
}
