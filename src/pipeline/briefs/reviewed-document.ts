import { stepLine } from '../../scenario/write.ts';
import { runOf, type SessionState } from '../../session/state.ts';
import { verdictsOf } from '../../session/verdicts.ts';
import { fenced } from './task-section.ts';

/** What the review before delivery reads: what each scenario really checked, and all that the testers said. */
export function coverageDocument(state: SessionState): string {
  const { round } = state;
  const lines = [
    `Verdict so far: ${verdictsOf(state).verdict}. Goal: ${round.goal?.status}, ${round.goal?.text}`,
    ...state.scenarios.flatMap(({ scenario: { id, covers, as, steps } }) => [
      `${id} (${covers.join(', ')}${as ? `, as ${as}` : ''}): ${runOf(round, id)?.outcome ?? 'not run'}`,
      ...steps.map((step) => `  ${stepLine(step)}`),
    ]),
    ...round.revisions
      .filter(({ red }) => red)
      .map((one) => `Revised after red: ${one.scenario}, ${one.old.join('; ')} → ${one.new.join('; ')} (${one.why})`),
    ...state.findings.map(
      ({ id, status, title, expected, actual }) => `${id} ${status}: ${title} Expected: ${expected} Actual: ${actual}`,
    ),
    ...round.notCovered.map(({ requirement, reason }) => `Not covered, ${requirement}: ${reason}`),
    ...state.requirements
      .filter(({ dismissed }) => dismissed)
      .map(({ id, dismissed }) => `Dismissed, ${id}: ${dismissed}`),
    ...(round.doubts ?? []).map(({ requirement, text }) => `Doubt${requirement ? `, ${requirement}` : ''}: ${text}`),
    ...round.explained.map(({ kind, text }) => `Error seen: ${kind}. Explained as: ${text}`),
  ];
  return `## The report to review\n${fenced(lines.join('\n'))}`;
}
