import type { StepReport } from '../../../model/results.ts';
import { type Match, matchValue } from '../../../scenario/matcher.ts';
import { pathMatches } from '../../../scenario/request.ts';
import type { Step } from '../../../scenario/step.ts';
import { reportOf } from '../../report.ts';
import { ask } from '../ask.ts';
import type { Scene } from '../scene.ts';
import { hold, type Probe } from './hold.ts';
import { checkOf } from './record.ts';

function compare(scene: Scene, { subject }: Step<'url'>, address: string): Match {
  const actual = scene.path(address);
  if (typeof subject !== 'string') return matchValue(subject, actual);
  return { held: pathMatches(subject, actual) || pathMatches(subject, address), expected: subject, actual };
}

export function url(scene: Scene, step: Step<'url'>): Promise<StepReport> {
  const { action } = scene;
  // A page that was just opened may still send its visitor elsewhere.
  const mustLast = action.step?.kind === 'open' || compare(scene, step, action.urlBefore).held;
  const probe: Probe = async (still) => {
    const frame = scene.page.mainFrame();
    const left = await ask(scene, frame, 'work', still);
    const found = compare(scene, step, frame.url());
    return {
      held: found.held,
      mustLast,
      work: { frame, left },
      report: () => reportOf([checkOf(scene, 'url', found, 'status')]),
    };
  };
  return hold(scene, probe, { what: 'url', stays: step.stays });
}
