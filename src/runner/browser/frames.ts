import type { Frame } from 'playwright-core';
import { formatTarget, quote } from '../../scenario/format-target.ts';
import { parseTarget } from '../../scenario/parse-target.ts';
import type { Target } from '../../scenario/target.ts';
import { ask, subjectIn, unlessGone } from './ask.ts';
import { atMost, ignore } from './errors.ts';
import type { Obstacle, Point } from './page/protocol.ts';
import type { Scene } from './scene.ts';

/** The document in which a target's last parts are to be found. */
export interface Place {
  frame: Frame;
  rest: Target;
  /** What leads into that document: `frame "#pay" >> `. */
  prefix: string;
}

const ASIDE_MS = 5000;

export const isObstacle = (value: unknown): value is Obstacle =>
  typeof value === 'object' && value !== null && 'problem' in value;

export const prefixed = (obstacle: Obstacle, prefix: string): Obstacle => ({
  ...obstacle,
  candidates: obstacle.candidates?.map((candidate) => prefix + candidate),
});

/** Whether a frame has a document that can be asked. */
export const isLoaded = (scene: Scene, frame: Frame): boolean =>
  !frame.isDetached() &&
  frame.url() !== '' &&
  !frame.url().startsWith('chrome-error:') &&
  !scene.traffic.awaitedDocument(frame);

/** The frame of an iframe element, which stays its parent's subject. */
export async function frameAt(scene: Scene, parent: Frame, target: Target, explain = false): Promise<Frame | Obstacle> {
  const found = await ask(scene, parent, 'find', target, explain);
  if (isObstacle(found)) return { problem: `needs ${formatTarget(target)}, which ${found.problem}` };
  const element = await subjectIn(scene, parent);
  const frame = await element?.contentFrame().catch(ignore);
  void element?.dispose().catch(ignore);
  return frame && isLoaded(scene, frame) ? frame : { problem: `needs ${formatTarget(target)}, which has not loaded` };
}

export async function placeOf(scene: Scene, written: string, explain: boolean): Promise<Place | Obstacle> {
  let place: Place = { frame: scene.page.mainFrame(), rest: parseTarget(written), prefix: '' };
  for (;;) {
    const end = place.rest.findIndex((part) => part.by === 'frame') + 1;
    if (end === 0) return place;
    const way = place.rest.slice(0, end);
    const frame = await frameAt(scene, place.frame, way, explain);
    if (isObstacle(frame)) return frame;
    place = { frame, rest: place.rest.slice(end), prefix: `${place.prefix}${formatTarget(way)} >> ` };
  }
}

/** A point of a frame that `placeOf` has just reached, as a point of the page. */
export async function onPage(scene: Scene, frame: Frame, point: Point): Promise<Point | Obstacle> {
  const parent = frame.parentFrame();
  if (!parent) return point;
  const outer = await ask(scene, parent, 'place', point);
  return isObstacle(outer) ? outer : onPage(scene, parent, outer);
}

/** Tells the documents of the page that the current action begins. That of its target learns it while aiming. */
export async function beginIn(scene: Scene, except?: Frame): Promise<void> {
  const frames = scene.page.frames().filter((frame) => frame !== except && isLoaded(scene, frame));
  await Promise.all(frames.map((frame) => atMost(ASIDE_MS, ask(scene, frame, 'begin', scene.action.id))));
}

/** Targets that would find in a frame what the page itself does not have. */
export async function matchesInFrames(scene: Scene, { frame, rest, prefix }: Place): Promise<string[]> {
  if (frame.childFrames().length === 0) return [];
  const { frames } = await ask(scene, frame, 'survey', [rest], false);
  const found: string[] = [];
  for (const { selector, rests } of frames) {
    const inner = await frameAt(scene, frame, [{ by: 'frame', value: selector }]).catch(unlessGone);
    if (!inner || isObstacle(inner)) continue;
    const survey = await ask(scene, inner, 'survey', rests, false).catch(unlessGone);
    found.push(...(survey?.found ?? []).map((target) => `${prefix}frame ${quote(selector)} >> ${target}`));
  }
  return found;
}
