import type { StepReport } from '../../../model/results.ts';
import type { Step } from '../../../scenario/step.ts';
import { emptyReport, reportOf } from '../../report.ts';
import type { StepContext } from '../driver.ts';
import { hashOf, steadyPicture, store } from '../pictures.ts';
import type { Scene } from '../scene.ts';
import { checkOf } from './record.ts';

/** Takes the picture for a claim that only an eye can settle. An answer counts only for that very picture. */
export async function judge(scene: Scene, step: Step<'judge'>, context: StepContext): Promise<StepReport> {
  const png = await steadyPicture(scene, step.in);
  const claim = { text: scene.run.masker.text(step.subject), sha256: hashOf(png) };
  const picture = store(scene, step.in ? 'close-up' : 'page', `${context.name}-judged`, png);
  const common = { claim, labels: ['model-judged' as const], pictures: picture ? [picture] : [] };
  const given = scene.run.judgments?.findLast((one) => one.claim === claim.text && one.sha256 === claim.sha256);
  if (!given)
    return {
      ...emptyReport(),
      outcome: 'inconclusive',
      reason: `awaits a judgment: ${scene.line(claim.text)}`,
      ...common,
    };
  return {
    ...reportOf([checkOf(scene, claim.text, { held: given.holds, expected: 'true', actual: given.reason })]),
    ...common,
  };
}
