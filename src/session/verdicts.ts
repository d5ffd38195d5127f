import { ranOnPage } from '../model/results.ts';
import type { Goal, Run } from './events.ts';
import { isOpen, type Requirement, requirementsOf, runOf, type SessionState } from './state.ts';

export type Verdict = 'pass' | 'fail' | 'partial' | 'blocked' | 'inconclusive';

/** Why a requirement is less than a pass. `text` is an agent's or a run's own words. */
export interface Shortfall {
  kind:
    | 'declared'
    | 'no-scenario'
    | 'not-run'
    | 'unsettled'
    | 'doubt'
    | 'decision'
    | 'no-browser-evidence'
    | 'outdated';
  scenario?: string;
  text?: string;
}

export interface RequirementVerdict {
  id: string;
  verdict: 'pass' | 'fail' | 'partial' | 'not-covered';
  shortfalls: Shortfall[];
  /** This round's runs of its scenarios. */
  runs: Run[];
  /** Whether reading the source settled it. */
  sourceVerified: boolean;
}

export interface Verdicts {
  verdict: Verdict;
  goal: Goal['status'];
  /** In the task's order, without dismissed ones. */
  requirements: RequirementVerdict[];
}

export const usedBrowser = ({ results }: Run): boolean =>
  results.some(({ steps }) => steps.some((step) => step.phase === 'steps' && ranOnPage(step)));

function requirementVerdict(state: SessionState, { id, channel, outdated }: Requirement): RequirementVerdict {
  const { round } = state;
  const scenarios = state.scenarios
    .filter(({ scenario }) => scenario.covers.includes(id))
    .map(({ scenario }) => scenario.id);
  const planned = round.plan.filter(({ covers }) => covers.includes(id)).map((item) => item.id);
  const runs = scenarios.flatMap((scenario) => runOf(round, scenario) ?? []);
  const findings = state.findings.filter(({ requirement }) => requirement === id);
  const read = channel === 'static' ? round.sourceChecks.filter(({ requirement }) => requirement === id) : [];
  const passed = runs.filter(({ outcome }) => outcome === 'pass');
  const awaited = findings.filter(({ status }) => status === 'awaiting-decision');
  // Whether such a failure is one at all is what the decision will say.
  const isAwaited = ({ scenario }: Run): boolean =>
    state.findings.some(({ status, scenarios }) => status === 'awaiting-decision' && scenarios.includes(scenario));

  const shortfalls: Shortfall[] = [];
  const lack = (kind: Shortfall['kind'], text?: string, scenario?: string): number =>
    shortfalls.push({ kind, text, scenario });
  for (const { requirement, reason } of round.notCovered) if (requirement === id) lack('declared', reason);
  for (const scenario of new Set([...scenarios, ...planned])) {
    const run = runs.find((one) => one.scenario === scenario);
    if (!run) lack('not-run', undefined, scenario);
    else if (run.outcome === 'blocked' || run.outcome === 'inconclusive') lack('unsettled', run.reason, scenario);
  }
  if (scenarios.length + read.length + shortfalls.length === 0) lack('no-scenario');
  for (const { requirement, text } of round.doubts ?? []) if (requirement === id) lack('doubt', text);
  for (const { decision, title } of awaited) lack('decision', decision ?? title);
  if (outdated && scenarios.length > 0) lack('outdated');
  if (channel === 'ui' && passed.length > 0 && !runs.some(usedBrowser)) lack('no-browser-evidence');

  const failed = runs.filter(({ outcome }) => outcome === 'fail');
  const fails =
    failed.some((run) => !isAwaited(run)) ||
    read.some(({ holds }) => !holds) ||
    findings.some((finding) => isOpen(finding) || finding.status === 'closed-by-decision');
  const settled = passed.length + failed.length + read.length + awaited.length > 0;
  const whole = shortfalls.length + failed.length === 0;
  const verdict = fails ? 'fail' : !settled ? 'not-covered' : whole ? 'pass' : 'partial';
  return { id, verdict, shortfalls, runs, sourceVerified: read.length > 0 };
}

function roundVerdict(state: SessionState, requirements: RequirementVerdict[]): Verdict {
  const { round } = state;
  const all = (verdict: RequirementVerdict['verdict']): boolean => requirements.every((one) => one.verdict === verdict);
  const results = round.runs.flatMap((run) => run.results);
  const lost = results.length > 0 && results.every(({ blockedBy }) => blockedBy === 'unreachable');
  const unreachable = round.preflight?.reachable === false || lost;
  const grave = state.findings.some(
    (finding) => finding.requirement === null && isOpen(finding) && ['Blocker', 'Critical'].includes(finding.priority),
  );
  if (grave || round.goal?.status === 'not-met' || requirements.some(({ verdict }) => verdict === 'fail'))
    return 'fail';
  if (requirements.length === 0) return 'inconclusive';
  if (all('pass')) return 'pass';
  if (unreachable) return 'inconclusive';
  return all('not-covered') ? 'blocked' : 'partial';
}

/** The verdicts of the last round. For an earlier one, pass `stateAt(state, number)`. */
export function verdictsOf(state: SessionState): Verdicts {
  const requirements = requirementsOf(state).map((requirement) => requirementVerdict(state, requirement));
  return {
    verdict: roundVerdict(state, requirements),
    goal: state.round.goal?.status ?? 'not-confirmed',
    requirements,
  };
}

/** A round that was not delivered has passed nothing yet, and a journal with lines missing proves no pass. */
export function verdictSoFar(state: SessionState): Verdict {
  const { verdict } = verdictsOf(state);
  if (verdict !== 'pass') return verdict;
  return state.damaged ? 'inconclusive' : state.round.deliveredAt ? 'pass' : 'partial';
}
