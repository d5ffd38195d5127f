import type { StepReport } from '../../model/results.ts';
import type { Step } from '../../scenario/step.ts';
import { literal } from '../../scenario/template.ts';
import { amend, decisive, emptyReport } from '../report.ts';
import type { Stage } from '../stage.ts';

/** The step that goes to an address for the sake of a check. */
export const visit = (url: string, { source }: Step): Step => ({ kind: 'open', subject: literal(url), source });

/** An absence proves something only if the control actor does see the target on the same page. */
export async function withControl(
  step: Step<'absent'>,
  report: StepReport,
  url: string,
  stage: Stage,
): Promise<StepReport> {
  const { control, subject, source, within } = step;
  if (!control || report.outcome !== 'pass') return report;
  const seen = await stage.aside({ as: control, name: `${stage.setup.name}-control` }, (side) =>
    side.run([visit(url, step), { kind: 'see', subject: literal(subject), source, within }], 'steps'),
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
