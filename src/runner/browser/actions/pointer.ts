import type { Step } from '../../../scenario/step.ts';
import { messageOf } from '../../../support/errors.ts';
import { Blocked, blocked } from '../../report.ts';
import { ask, askOnce, patiently, unlessGone } from '../ask.ts';
import { isObstacle, type Place, placeOf } from '../frames.ts';
import type { Aim, Obstacle, Point, Purpose } from '../page/protocol.ts';
import type { Scene } from '../scene.ts';
import { obstructed, pointAt, reach } from './reach.ts';

const DRAG_MOVES = 8;
/** Libraries start a drag only once the pointer has moved a little. */
const DRAG_THRESHOLD = 6;

/** Real input. A popup may close itself in answer to it. */
export async function input(scene: Scene, work: Promise<void>): Promise<void> {
  await patiently(scene, work).catch((error: unknown) => {
    if (scene.lost || !/has been closed/.test(messageOf(error))) throw error;
  });
}

async function press(
  scene: Scene,
  { frame }: Place,
  { x, y }: Point,
  clickCount: number,
): Promise<Obstacle | undefined> {
  const { action } = scene;
  action.landed = false;
  await input(scene, scene.page.mouse.click(x, y, { clickCount }));
  const landed = action.landed || (await askOnce(scene, frame, 'disarm').catch(unlessGone)) !== false;
  return landed || action.landed ? undefined : { problem: 'moved away, or was covered, as the pointer came' };
}

/** Clicks a target, unless `first` has an objection or finds nothing to do. */
export function clickOn(
  scene: Scene,
  step: { kind: string; subject: string; at?: string },
  purpose: Purpose,
  first: (aimed: Aim) => Obstacle | 'done' | undefined = () => undefined,
): Promise<Aim> {
  return reach(scene, step.subject, purpose, async (place, request) => {
    const aimed = await pointAt(scene, place, { ...request, at: step.at, press: true });
    if (isObstacle(aimed)) return aimed;
    const objection = first(aimed);
    if (objection) await ask(scene, place.frame, 'disarm');
    if (objection) return objection === 'done' ? aimed : objection;
    return (await press(scene, place, aimed.point, step.kind === 'dblclick' ? 2 : 1)) ?? aimed;
  });
}

export async function click(scene: Scene, step: Step<'click' | 'dblclick'>): Promise<void> {
  const { promises } = await clickOn(scene, step, 'click');
  scene.action.promised = promises && !step.inert;
}

export async function check(scene: Scene, step: Step<'check' | 'uncheck'>): Promise<void> {
  const wanted = step.kind === 'check';
  const aimed = await clickOn(scene, step, 'check', ({ checked, radio }) => {
    if (checked === wanted) return 'done';
    return radio && !wanted ? { problem: 'is a radio button: check another one instead', final: true } : undefined;
  });
  const frame = scene.action.frame ?? scene.page.mainFrame();
  const took = async () =>
    ((await ask(scene, frame, 'field').catch(unlessGone))?.checked ?? wanted) === wanted || undefined;
  if (aimed.checked === wanted || step.inert || step.dialog === 'dismiss' || (await scene.until(scene.timeoutMs, took)))
    return;
  const reason = `${scene.line(step.subject)} is still ${wanted ? 'unchecked' : 'checked'} after the click`;
  throw new Blocked({ ...blocked(reason), outcome: 'fail' });
}

export async function hover(scene: Scene, step: Pick<Step<'hover'>, 'subject' | 'at'>): Promise<Point> {
  const { point } = await reach(scene, step.subject, 'hover', (place, request) =>
    pointAt(scene, place, { ...request, at: step.at }),
  );
  await input(scene, scene.page.mouse.move(point.x, point.y));
  return point;
}

export async function scroll(scene: Scene, step: Step<'scroll'>): Promise<void> {
  await reach(scene, step.subject, 'scroll', ({ frame }, request) =>
    ask(scene, frame, 'scroll', { ...request, at: step.at }),
  );
}

async function dropPoint(scene: Scene, written: string, explain: boolean): Promise<Aim | Obstacle> {
  const place = await placeOf(scene, written, explain);
  return isObstacle(place) ? place : pointAt(scene, place, { target: place.rest, purpose: 'drop', explain });
}

export async function drag(scene: Scene, step: Step<'drag'>): Promise<void> {
  const { mouse } = scene.page;
  const destination = (ms: number) =>
    scene.until(ms, async (last) => {
      const aimed = await dropPoint(scene, step.to, last);
      return isObstacle(aimed) && !last ? undefined : aimed;
    });
  // A drop zone may show only once something is being dragged.
  const planned = await destination(0);
  const from = await hover(scene, step);
  await input(scene, mouse.down());
  try {
    const toward = planned && !isObstacle(planned) ? planned.point : { x: from.x + 1, y: from.y + 1 };
    const length = Math.hypot(toward.x - from.x, toward.y - from.y) || 1;
    const nudged = (axis: 'x' | 'y') => from[axis] + ((toward[axis] - from[axis]) / length) * DRAG_THRESHOLD;
    await input(scene, mouse.move(nudged('x'), nudged('y'), { steps: 2 }));
    await ask(scene, scene.page.mainFrame(), 'frame');
    const to = await destination(scene.timeoutMs);
    if (!to || isObstacle(to)) throw new Blocked(obstructed(scene, step.to, to ?? { problem: 'is not on the page' }));
    // Lists reorder when the pointer has passed the middle of an item, so it ends a little beyond it.
    const beyond = (axis: 'x' | 'y') =>
      to.point[axis] +
      (Math.abs(to.point[axis] - from[axis]) > DRAG_THRESHOLD ? 2 * Math.sign(to.point[axis] - from[axis]) : 0);
    for (let move = 1; move <= DRAG_MOVES + 1; move++) {
      const along = (axis: 'x' | 'y') => nudged(axis) + (beyond(axis) - nudged(axis)) * Math.min(move / DRAG_MOVES, 1);
      await input(scene, mouse.move(along('x'), along('y')));
      await ask(scene, scene.page.mainFrame(), 'frame');
    }
  } finally {
    await input(scene, mouse.up());
  }
}
