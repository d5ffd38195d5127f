import type { Run } from '../events.ts';
import { failureOf, wordingOf } from '../failure.ts';
import { eventsOf, type Finding, runOf, type SessionState, scenarioOf } from '../state.ts';
import type { Folds } from './folds.ts';

type Change = Omit<Finding['history'][number], 'round'>;

function move({ round }: SessionState, finding: Finding, change: Change): void {
  finding.status = change.status;
  finding.history.push({ ...change, round: round.number });
}

const byKey = (state: SessionState, key: string): Finding | undefined =>
  state.findings.find((finding) => finding.key === key);

/** Why a finding ends now that all its scenarios pass: the application changed, or only the scenario did. */
function ending(state: SessionState, finding: Finding, run: Run): Change {
  const { round } = state;
  const revision = round.revisions.findLast(({ scenario, taken, red }) => scenario === run.scenario && taken && red);
  if (!revision) return { status: 'fixed' };
  const failures = eventsOf(state, 'scenario-ran').filter(
    ({ data }) => data.scenario === run.scenario && data.outcome === 'fail',
  );
  const before = failures.findLast((event) => event.round !== round.key)?.data;
  const now = failures.find((event) => event.round === round.key)?.data;
  const moved = before && finding.round < round.number && failureOf(before)?.place !== (now && failureOf(now)?.place);
  return { status: moved ? 'fixed' : 'withdrawn', reason: revision.why };
}

/** Moves the findings of a scenario that has just run. Only this makes a scenario's finding fixed or regressed. */
export function followRun(state: SessionState, run: Run): void {
  for (const finding of state.findings) {
    if (!finding.scenarios.includes(run.scenario) || finding.status === 'withdrawn') continue;
    if (run.outcome === 'fail') {
      finding.run = run;
      const scenario = scenarioOf(state, run.scenario)?.scenario;
      if (scenario && finding.wordedBy === 'tool') Object.assign(finding, wordingOf(scenario, run));
      if (finding.status === 'fixed') move(state, finding, { status: 'regressed' });
    } else if (
      finding.status !== 'fixed' &&
      finding.scenarios.every((id) => runOf(state.round, id)?.outcome === 'pass')
    ) {
      move(state, finding, ending(state, finding, run));
    }
  }
}

export const findingFolds: Folds = {
  'finding-opened'({ findings, round }, { wording, explored, leadUp = [], ...data }) {
    findings.push({
      ...data,
      ...wording,
      scenarios: [...data.scenarios],
      oldIds: [],
      status: 'open',
      round: round.number,
      run: data.scenarios.map((id) => runOf(round, id)).find((run) => run?.outcome === 'fail'),
      explored: round.explored.filter(({ number }) => explored.includes(number)),
      path: round.explored.filter(({ number }) => explored.includes(number) || leadUp.includes(number)),
      history: [{ round: round.number, status: 'open' }],
    });
  },
  'finding-worded'(state, { key, wording, requirement }) {
    const finding = byKey(state, key);
    if (finding) Object.assign(finding, wording, { wordedBy: 'agent' }, requirement !== undefined && { requirement });
  },
  'finding-status'(state, { key, scenario, ...change }) {
    const finding = byKey(state, key);
    if (finding) move(state, finding, change);
    // The scenario that showed the fix guards it from now on.
    if (scenario) finding?.scenarios.push(scenario);
  },
  'finding-merged'(state, { key, into }) {
    const [finding, other] = [byKey(state, key), byKey(state, into)];
    if (!finding || !other) return;
    other.scenarios = [...new Set([...other.scenarios, ...finding.scenarios])];
    finding.mergedInto = other.id;
    move(state, finding, { status: 'withdrawn', reason: `= ${other.id}` });
  },
  'finding-renumbered'(state, { key, id }) {
    const finding = byKey(state, key);
    if (!finding || finding.id === id) return;
    finding.oldIds.push(finding.id);
    finding.id = id;
  },
};
