import type { StepReport } from '../../model/results.ts';
import type { Step } from '../../scenario/step.ts';
import { amend, decisive, emptyReport } from '../report.ts';
import type { Stage } from '../stage.ts';

/**
 * Steps that go to an address and make one check there. The texts are final, so they travel as variables, whose
 * values are never read for `{{…}}` again.
 */
export function visit(url: string, check: Step, stage: Stage): Step[] {
  stage.setup.scope.vars.visited = url;
  return [{ kind: 'open', subject: '{{visited}}', source: check.source }, check];
}

/** An absence proves something only if the control actor does see the target on the same page. */
export async function withControl(step: Step<'absent'>, report: StepReport, url: string, stage: Stage): Promise<StepReport> {
  const { control, subject, source, within } = step;
  if (!control || report.outcome !== 'pass') return report;
  const seen = await stage.aside({ as: control, name: `${stage.setup.name}-control` }, (side) =>
    side.run(visit(url, { kind: 'see', subject, source, within }, side), 'steps'),
  );
  const missed = decisive(seen);
  const what = `${stage.setup.options.masker.text(subject)} as ${control}`;
  const actual = missed ? 'not seen' : 'visible';
  report.checks.push({ what, expected: 'visible', actual, held: !missed, reads: 'content' });
  if (!missed) return report;
  const outcome = missed.outcome === 'blocked' ? 'blocked' : 'inconclusive';
  const reason = `the control ${control} does not see it either: ${missed.reason}`;
  amend(report, { ...emptyReport(), outcome, reason, detail: missed.detail, blockedBy: missed.blockedBy });
  return report;
}
