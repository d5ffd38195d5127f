import type { Run } from '../../session/events.ts';
import { failureOf } from '../../session/failure.ts';
import { type Finding, runOf, type SessionState } from '../../session/state.ts';
import { type Verdict, verdictsOf } from '../../session/verdicts.ts';
import { worstOf } from '../execute/acceptance.ts';

/** Where each failed row of a run broke. */
const placesOf = (run: Run): (string | undefined)[] =>
  run.results.filter(({ outcome }) => outcome === 'fail').map((row) => failureOf({ ...run, results: [row] })?.place);

/** A decision covers the failure that it was made about, and no other that the same scenario runs into later. */
function covers(state: SessionState, { scenarios, history }: Finding, run: Run): boolean {
  if (!scenarios.includes(run.scenario)) return false;
  const decided = state.rounds.slice(0, history.at(-1)?.round).flatMap((round) => runOf(round, run.scenario) ?? []);
  const seen = decided.findLast(({ outcome }) => outcome === 'fail');
  return seen !== undefined && placesOf(run).every((place) => placesOf(seen).includes(place));
}

/** The findings that were closed by decision, and the verdict that the round would have without their failures. */
export function withWaivers(state: SessionState): { verdict: Verdict; waived: Finding[] } {
  const waived = state.findings.filter(({ status }) => status === 'closed-by-decision');
  const runs = state.round.runs.map((run): Run => {
    const isWaived = run.outcome === 'fail' && waived.some((finding) => covers(state, finding, run));
    if (!isWaived) return run;
    const rest = run.results.filter(({ outcome }) => outcome !== 'fail');
    return { ...run, outcome: rest.length > 0 ? worstOf(rest).outcome : 'pass' };
  });
  const findings = state.findings.filter((finding) => !waived.includes(finding));
  return { verdict: verdictsOf({ ...state, findings, round: { ...state.round, runs } }).verdict, waived };
}
