import { createHash } from 'node:crypto';
import { join } from 'node:path';
import type { ElementHandle } from 'playwright-core';
import type { Picture } from '../../model/results.ts';
import { writeWhole } from '../../support/files.ts';
import { Blocked } from '../report.ts';
import { dismissNuisances, obstructed, withFrames } from './actions/reach.ts';
import { ask, patiently, subjectIn, unlessGone } from './ask.ts';
import { atMost } from './errors.ts';
import { isObstacle, placeOf } from './frames.ts';
import type { Obstacle } from './page/protocol.ts';
import { comeToRest } from './quiet.ts';
import type { Scene } from './scene.ts';

interface Area {
  x: number;
  y: number;
  width: number;
  height: number;
  /** Part of it is outside the window. */
  beyond?: boolean;
}

/** What a close-up shows around its element. */
const MARGIN = { x: 240, y: 120 };
const NARROWEST = 560;
/** A model reads a picture up to this size; a larger one is shrunk until its text is lost. */
const LONGEST_SIDE = 2000;
const SMALLEST_SCALE = 0.5;
const STEADY_TRIES = 5;
const PICTURE_MS = 15_000;

export const hashOf = (png: Buffer): string => createHash('sha256').update(png).digest('hex');

/** Puts a picture into the evidence folder, if there is one. */
export function store({ run }: Scene, kind: Picture['kind'], name: string, png: Buffer): Picture | undefined {
  if (!run.evidence) return undefined;
  const file = `${name}${kind === 'page' || name.endsWith(kind) ? '' : `-${kind}`}.png`;
  writeWhole(join(run.evidence, file), png);
  return { kind, file, sha256: hashOf(png) };
}

/** The library's own screenshot would wait for fonts that may never come, and restyle the page's fields. */
async function capture(scene: Scene, area?: Area, scale = 1): Promise<Buffer> {
  const session = await scene.session();
  const clip = area && { x: area.x, y: area.y, width: area.width, height: area.height, scale };
  const { data } = await patiently(
    scene,
    session.send('Page.captureScreenshot', { clip, captureBeyondViewport: area?.beyond }),
  );
  return Buffer.from(data, 'base64');
}

/** The place of an element on the page, after scrolling to it. */
async function areaOf(scene: Scene, element: ElementHandle, margin = { x: 0, y: 0 }): Promise<Area | undefined> {
  await element.evaluate((node) => (node as Element).scrollIntoView({ block: 'nearest', behavior: 'instant' }));
  const [box, { cssLayoutViewport: view }] = await Promise.all([
    element.boundingBox(),
    (await scene.session()).send('Page.getLayoutMetrics'),
  ]);
  if (!box || box.width < 1 || box.height < 1) return undefined;
  const span = (start: number, length: number, around: number, limit: number): [number, number] => [
    Math.floor(Math.min(start, Math.max(start - around, 0))),
    Math.ceil(Math.max(start + length, Math.min(start + length + around, limit))),
  ];
  const [left, right] = span(box.x, box.width, margin.x, view.clientWidth);
  const [top, bottom] = span(box.y, box.height, margin.y, view.clientHeight);
  const beyond = left < 0 || top < 0 || right > view.clientWidth || bottom > view.clientHeight;
  return { x: left + view.pageX, y: top + view.pageY, width: right - left, height: bottom - top, beyond };
}

async function targetArea(scene: Scene, written: string): Promise<Area> {
  let obstacle: Obstacle = { problem: 'is not visible' };
  const locate = async (last: boolean) => {
    const place = await placeOf(scene, written, last);
    const found = isObstacle(place) ? place : await ask(scene, place.frame, 'find', place.rest, last);
    if (isObstacle(found)) obstacle = last && !isObstacle(place) ? await withFrames(scene, place, found) : found;
    const element = isObstacle(found) || isObstacle(place) ? null : await subjectIn(scene, place.frame);
    return element ? areaOf(scene, element) : undefined;
  };
  const area = await scene.until(scene.timeoutMs, (last) => locate(last).catch(unlessGone));
  if (!area) throw new Blocked(obstructed(scene, written, obstacle));
  return area;
}

/** A picture that is the same each time the page is: taken at rest, with no caret, and twice alike. */
export async function steadyPicture(scene: Scene, target: string | undefined): Promise<Buffer> {
  const frame = scene.page.mainFrame();
  await comeToRest(scene, scene.timeoutMs);
  await dismissNuisances(scene);
  await scene.until(scene.timeoutMs, async () => (await ask(scene, frame, 'isPainted')) || undefined);
  await ask(scene, frame, 'showCaret', false);
  let png: Buffer = Buffer.alloc(0);
  for (let attempt = 0; attempt < STEADY_TRIES; attempt++) {
    const earlier = png;
    png = await capture(scene, target ? await targetArea(scene, target) : undefined);
    if (png.equals(earlier)) break;
  }
  await ask(scene, frame, 'showCaret', true);
  return png;
}

/** Runs in the page. A block is as wide as the window, however little it holds: this much of it is empty on the right. */
function emptyWidth(node: Node): number {
  const leaves = document.createTreeWalker(node, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT);
  const range = document.createRange();
  let right = 0;
  while (leaves.nextNode()) {
    range.selectNode(leaves.currentNode);
    if (!leaves.currentNode.hasChildNodes()) right = Math.max(right, range.getBoundingClientRect().right);
  }
  return right > 0 ? Math.max(Math.floor((node as Element).getBoundingClientRect().right - right), 0) : 0;
}

async function closeUp(scene: Scene): Promise<Buffer> {
  const element = scene.subject && (await subjectIn(scene, scene.subject).catch(unlessGone));
  const area = element ? await areaOf(scene, element, MARGIN) : undefined;
  if (!element || !area) return capture(scene);
  const spare = await element.evaluate(emptyWidth);
  const width = Math.min(area.width, Math.max(area.width - spare + MARGIN.x, NARROWEST));
  return capture(scene, { ...area, width, height: Math.min(area.height, LONGEST_SIDE) });
}

/** Evidence is taken where it can be: a page that is lost or stuck gives none. */
export async function evidencePicture(
  scene: Scene,
  kind: 'page' | 'close-up',
  name: string,
): Promise<Picture | undefined> {
  const { page, traffic, run, lost } = scene;
  if (!run.evidence || lost || page.url() === 'about:blank' || traffic.awaitedDocument(page.mainFrame()))
    return undefined;
  const png = await atMost(PICTURE_MS, kind === 'page' ? capture(scene) : closeUp(scene));
  return png && store(scene, kind, name, png);
}

/** A picture for an agent to look at. A large one is scaled, and cut if it would become illegible. */
export async function shot(
  scene: Scene,
  { target, full }: { target?: string; full?: boolean },
): Promise<{ png: Buffer; note?: string }> {
  if (!target && !full) return { png: await capture(scene) };
  const whole = async () => ({
    ...(await (await scene.session()).send('Page.getLayoutMetrics')).cssContentSize,
    beyond: true,
  });
  const area = target ? await targetArea(scene, target) : await whole();
  const scale = Math.max(Math.min(LONGEST_SIDE / Math.max(area.width, area.height), 1), SMALLEST_SCALE);
  const [width, height] = [area.width, area.height].map((side) => Math.min(side, LONGEST_SIDE / scale)) as [
    number,
    number,
  ];
  const png = await capture(scene, { ...area, width, height }, scale);
  if (scale === 1) return { png };
  const size = `${Math.round(area.width)}x${Math.round(area.height)} pixels, scaled to ${Math.round(scale * 100)}%`;
  const cut = height < area.height - 1 ? ` and cut after ${height}. For the rest, name a target or scroll there` : '';
  return { png, note: `It is ${size}${cut}.` };
}
