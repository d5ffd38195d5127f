import type { Run } from '../../session/events.ts';
import { type Finding, type Requirement, requirementsOf, type SessionState } from '../../session/state.ts';
import { type RequirementVerdict, verdictsOf } from '../../session/verdicts.ts';
import type { Captions } from '../captions.ts';
import { isEnded } from './findings.ts';
import { verdictsBefore } from './history.ts';
import { labelsOf } from './labels.ts';
import { capitalised, sentence, unique } from './wording.ts';

export interface RequirementFacts {
  id: string;
  /** Its quote, without the id in front. */
  text: string;
  verdict: RequirementVerdict['verdict'];
  /** Its verdict in the round before, where that was another. */
  was?: string;
  runs: Run[];
  /** Those that are neither fixed nor withdrawn. */
  findings: Finding[];
  /** Failed scenarios that no such finding tells of. */
  failures: string[];
  /** Why it is not covered in full. */
  shortfalls: string[];
  labels: string[];
}

/** A quote as the task's reader saw it: without its id, its list mark and the marks of bold text and code. */
export function textOf({ id, quote }: Requirement): string {
  const plain = quote.replace(/(?<![\w*])\*\*(\S[^*]*)\*\*(?![\w*])/g, '$1').replace(/`([^`]+)`/g, '$1');
  const rest = plain.startsWith(id) ? /^(?:[.:)]\s+|\s+(?:[-–—]\s+)?)(.+)/s.exec(plain.slice(id.length)) : undefined;
  return rest?.[1] ?? plain;
}

export function requirementFacts(state: SessionState, c: Captions): RequirementFacts[] {
  const before = verdictsBefore(state);
  const quoted = new Map(requirementsOf(state).map((requirement) => [requirement.id, textOf(requirement)]));
  const standing = state.findings.filter((finding) => !isEnded(finding));
  return verdictsOf(state).requirements.map(({ id, verdict, runs, shortfalls, sourceVerified }) => {
    const failed = runs.filter(({ outcome }) => outcome === 'fail');
    const findings = standing.filter(
      ({ requirement, scenarios }) => requirement === id || failed.some((run) => scenarios.includes(run.scenario)),
    );
    const untold = failed.filter((run) => !findings.some(({ scenarios }) => scenarios.includes(run.scenario)));
    const read = sourceVerified ? state.round.sourceChecks.filter(({ requirement }) => requirement === id) : [];
    const was = before.get(id);
    return {
      id,
      text: quoted.get(id) ?? '',
      verdict,
      was: was && was !== verdict ? c('verdict.was', { verdict: c(`verdict.${was}`) }) : undefined,
      runs,
      findings,
      failures: untold.map(({ scenario, reason }) => sentence(c('shortfall.failed', { scenario, text: reason }))),
      shortfalls: shortfalls.map(({ kind, scenario, text }) =>
        sentence(capitalised(c(`shortfall.${kind}`, { scenario, text }))),
      ),
      labels: unique([
        ...runs.flatMap((run) => labelsOf(state, run, c)),
        ...read.map(({ file, quote }) => c('label.source-verified', { file, quote })),
      ]),
    };
  });
}
