import type { CheckRecord, StepReport } from '../../../model/results.ts';
import { unreachable } from '../../../support/errors.ts';
import { reportOf } from '../../report.ts';
import { Action, type ActionStep } from '../action.ts';
import type { StepContext } from '../driver.ts';
import { beginIn } from '../frames.ts';
import { stub } from '../network.ts';
import type { Scene } from '../scene.ts';
import { clock } from './clock.ts';
import { expectations } from './expectations.ts';
import { fill, press, select, type } from './keyboard.ts';
import { back, open, reload, switchTab } from './navigate.ts';
import { check, click, drag, hover, scroll } from './pointer.ts';
import { upload } from './upload.ts';

async function goOffline(scene: Scene, offline: boolean): Promise<void> {
  await beginIn(scene);
  scene.offline = offline;
  if (!scene.lent) return scene.context.setOffline(offline);
  // The user's own tabs stay online.
  const session = await scene.session();
  await session.send('Network.enable');
  await session.send('Network.emulateNetworkConditions', {
    offline,
    latency: 0,
    downloadThroughput: -1,
    uploadThroughput: -1,
  });
}

function operate(scene: Scene, step: Exclude<ActionStep, { kind: 'open' }>, context: StepContext): Promise<unknown> {
  switch (step.kind) {
    case 'click':
    case 'dblclick':
      return click(scene, step);
    case 'hover':
      return hover(scene, step);
    case 'check':
    case 'uncheck':
      return check(scene, step);
    case 'scroll':
      return scroll(scene, step);
    case 'fill':
      return fill(scene, step);
    case 'type':
      return type(scene, step);
    case 'select':
      return select(scene, step);
    case 'upload':
      return upload(scene, step, context);
    case 'press':
      return press(scene, step);
    case 'drag':
      return drag(scene, step);
    case 'reload':
      return reload(scene);
    case 'back':
      return back(scene);
    case 'tab':
      return switchTab(scene, step);
    case 'offline':
      return goOffline(scene, step.subject);
    case 'stub':
      return stub(scene, step);
    case 'clock':
      return clock(scene, step);
    default:
      return unreachable(step);
  }
}

/** Makes a step the current action, performs it, and runs the checks that it carries. It stays open until settled. */
export async function act(scene: Scene, step: ActionStep, context: StepContext): Promise<StepReport> {
  const unheard = scene.action.effects.splice(0);
  scene.action = new Action(scene.action.id + 1, scene.page.url(), step, context);
  scene.action.effects.push(...unheard.filter(({ kind }) => kind === 'navigation' || kind === 'popup'));
  scene.subject = undefined;
  const checks: CheckRecord[] = [];
  if (step.kind === 'open') checks.push(...(await open(scene, step)));
  else await operate(scene, step, context);
  if (step.kind !== 'stub' && checks.every(({ held }) => held)) checks.push(...(await expectations(scene, step)));
  return reportOf(checks);
}
