import { join } from 'node:path';
import type { Scenario } from '../../scenario/scenario.ts';
import type { Run } from '../../session/events.ts';
import { wordingOf } from '../../session/failure.ts';
import { claimFindingId } from '../../session/finding-ids.ts';
import { type SessionState, scenarioOf } from '../../session/state.ts';
import { localFolder } from '../../support/local.ts';
import { withLock } from '../../support/lock.ts';
import type { Turn } from '../part.ts';
import { record } from '../record.ts';

function failuresWithoutFinding(state: SessionState): { run: Run; scenario: Scenario }[] {
  return state.round.runs.flatMap((run) => {
    const scenario = scenarioOf(state, run.scenario)?.scenario;
    const known = state.findings.some(
      (finding) => finding.scenarios.includes(run.scenario) && (finding.status !== 'withdrawn' || finding.run === run),
    );
    return run.outcome === 'fail' && scenario && !known ? [{ run, scenario }] : [];
  });
}

/** Opens a finding for each failed scenario that has none. It may be repeated, after a crash or by two executors at once. */
export async function draftFindings(turn: Turn): Promise<void> {
  const { session } = turn;
  if (failuresWithoutFinding(session.state).length === 0) return;
  await withLock(join(localFolder(session.root), 'drafts.lock'), async () => {
    for (const { run, scenario } of failuresWithoutFinding(session.state)) {
      const data = {
        ...(await claimFindingId(session)),
        requirement: scenario.covers[0] ?? null,
        wording: wordingOf(scenario, run),
        wordedBy: 'tool' as const,
        scenarios: [scenario.id],
        explored: [],
      };
      record(turn, 'execute', { type: 'finding-opened', data });
    }
  });
}
