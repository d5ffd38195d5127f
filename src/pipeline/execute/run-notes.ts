import { join } from 'node:path';
import type { Revision } from '../../session/events.ts';
import { failureOf } from '../../session/failure.ts';
import { runOf, type SessionState } from '../../session/state.ts';
import type { Ran } from './run-batch.ts';

/** What a batch's own lines do not say about how its runs count. */
export function runNotes(state: SessionState, ran: Ran[]): string[] {
  const notes = ran.flatMap(({ scenario, run }) => {
    const { outcome, attempts } = runOf(state.round, scenario.id) ?? run;
    const pictures = run.results
      .flatMap(({ steps }) => steps)
      .flatMap(({ claim, outcome, pictures }) => (claim && outcome === 'inconclusive' ? (pictures ?? []) : []));
    return [
      ...(outcome === 'fail' && attempts.failed < attempts.of
        ? [
            `${scenario.id} failed ${attempts.failed} of ${attempts.of} runs. On one build that is still a finding; a fix is tested in a new round (\`qa start TASK --build NAME\`). If another scenario touched its data, send it with \`serial: true\` and \`why\`.`,
          ]
        : []),
      ...pictures.map(
        ({ file }) => `To judge ${scenario.id}, look at ${join('.qa/sessions', state.id, 'evidence', file)}`,
      ),
    ];
  });
  const explored = ran.filter(({ scenario }) => !runOf(state.round, scenario.id)).map(({ scenario }) => scenario.id);
  return explored.length > 0 ? [...notes, `Exploration, with no \`covers\`: ${explored.join(', ')}.`] : notes;
}

/** The findings that are new or have changed their status. */
export function findingLines(before: SessionState, after: SessionState): string[] {
  return after.findings.flatMap(({ key, id, status, requirement, scenarios, run, wordedBy, mergedInto }) => {
    const was = before.findings.find((finding) => finding.key === key);
    if (was && was.status !== status) return [`${id} is ${mergedInto ? `merged into ${mergedInto}` : status}.`];
    if (was) {
      const moved = wordedBy === 'agent' && run && was.run && failureOf(run)?.place !== failureOf(was.run)?.place;
      return moved ? [`${id} now fails in another way: see whether its words still hold.`] : [];
    }
    return [
      `${id} drafted${requirement ? ` against ${requirement}` : ''}${scenarios.length > 0 ? `, from ${scenarios.join(', ')}` : ''}.`,
    ];
  });
}

export function revisionLine({ scenario, taken, kind, red, needs, stated, old, new: added }: Revision): string {
  if (taken)
    return `${scenario}: ${kind === 'repair' ? 'repaired' : 'revised'}${red ? ' after it was red; the report shows old and new' : ''}.`;
  const remedy =
    needs === 'why'
      ? 'If the scenario guessed wrong, send it again with a new `why: REASON`.'
      : `The requirement itself states ${stated?.join(', ')}, so only a person can approve this (\`approvals\` in \`qa submit -\`).`;
  const diff = [...old.map((line) => `  - ${line}`), ...added.map((line) => `  + ${line}`)].slice(0, 8);
  return [`${scenario} was red, so this edit is not taken and its finding stands:`, ...diff, remedy].join('\n');
}
