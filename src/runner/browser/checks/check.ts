import type { StepReport } from '../../../model/results.ts';
import type { BrowserStep } from '../../../scenario/step.ts';
import { unreachable } from '../../../support/errors.ts';
import type { ActionStep } from '../action.ts';
import type { StepContext } from '../driver.ts';
import type { Scene } from '../scene.ts';
import { absent, missing } from './absent.ts';
import { accessibility } from './accessibility.ts';
import { evaluate } from './evaluate.ts';
import { judge } from './judge.ts';
import { see } from './see.ts';
import { url } from './url.ts';

export type CheckStep = Exclude<BrowserStep, ActionStep>;

export async function check(scene: Scene, step: CheckStep, context: StepContext): Promise<StepReport> {
  scene.action.checks++;
  switch (step.kind) {
    case 'see':
      return see(scene, step, context);
    case 'absent':
      return absent(scene, step);
    case 'missing':
      return missing(scene, step);
    case 'url':
      return url(scene, step);
    case 'eval':
      return evaluate(scene, step, context);
    case 'a11y':
      return accessibility(scene, step);
    case 'looks':
      return (await import('./looks.ts')).looks(scene, step, context);
    case 'judge':
      return judge(scene, step, context);
    default:
      return unreachable(step);
  }
}
