import type { Run } from '../../session/events.ts';
import { failureOf } from '../../session/failure.ts';
import { eventsOf, type Finding, isOpen, runOf, type SessionState } from '../../session/state.ts';

/** An open finding whose scenarios failed in the last round, so that a replay can tell when it is fixed. */
export interface Failing {
  finding: Finding;
  runs: Run[];
}

export const failingOf = ({ findings, round }: SessionState): Failing[] =>
  findings
    .filter(isOpen)
    .map((finding) => ({
      finding,
      runs: finding.scenarios.flatMap((id) => runOf(round, id) ?? []).filter(({ outcome }) => outcome === 'fail'),
    }))
    .filter(({ runs }) => runs.length > 0);

const shapeOf = ({ runs }: Failing): string =>
  JSON.stringify(runs.map((run) => [run.scenario, failureOf(run)?.place, run.results.map(({ outcome }) => outcome)]));

/** The IDs of those among `claimed` that fail now exactly as they did before. */
export const unchangedAmong = (claimed: Failing[], now: Failing[]): string[] =>
  claimed
    .filter((was) => now.some((is) => is.finding.key === was.finding.key && shapeOf(is) === shapeOf(was)))
    .map(({ finding }) => finding.id);

/** What the engineer has claimed for a finding, and how often it failed again in the round after a claim. */
export function claimsOn(state: SessionState, { id, scenarios }: Finding): { claims: string[]; reRaised: number } {
  const claims = eventsOf(state, 'fix-claimed').filter(
    ({ data }) => data.answer === 'fixed' && data.findings.includes(id),
  );
  const failedAfter = claims.filter((claim) => {
    const next = state.rounds[state.rounds.findIndex(({ key }) => key === claim.round) + 1];
    return next && scenarios.some((scenario) => runOf(next, scenario)?.outcome === 'fail');
  });
  return { claims: claims.map(({ data }) => data.text), reRaised: failedAfter.length };
}
