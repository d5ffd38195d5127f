import type { StepReport } from '../../../model/results.ts';
import { Blocked, blocked } from '../../report.ts';
import { ask, patiently, unlessGone } from '../ask.ts';
import { beginIn, isObstacle, matchesInFrames, onPage, type Place, placeOf, prefixed } from '../frames.ts';
import type { Aim, AimRequest, Obstacle, Purpose } from '../page/protocol.ts';
import type { Scene } from '../scene.ts';

/** An agent that is waiting hears of an ambiguous target this soon. */
const AMBIGUOUS_MS = 700;

/** A blocked step that says what stands in the way of a target, and which targets would work. */
export function obstructed(scene: Scene, written: string, { problem, candidates = [] }: Obstacle): StepReport {
  const usable = candidates.map((candidate) => scene.run.masker.text(candidate));
  const listed = problem.startsWith('matches') ? { detail: `${usable.join('\n')}\nUse one of these targets.` } : {};
  return { ...blocked(`${scene.line(written, 200)} ${scene.line(problem, 400)}`), candidates: usable, ...listed };
}

/** Adds the matches in frames to the candidates for a target that has none. */
export async function withFrames(scene: Scene, place: Place, obstacle: Obstacle): Promise<Obstacle> {
  const own = prefixed(obstacle, place.prefix);
  const framed = obstacle.problem.startsWith('is not') ? await matchesInFrames(scene, place) : [];
  return framed.length > 0 ? { ...own, candidates: framed } : own;
}

/** Clicks away what a `tool` quirk names, such as a cookie banner, unless it is the target that a step `wants`. */
export async function dismissNuisances(scene: Scene, wants?: string): Promise<void> {
  for (const quirk of scene.run.quirks ?? []) {
    if (quirk.kind !== 'tool' || quirk.dismiss === wants) continue;
    const place = await placeOf(scene, quirk.dismiss, false);
    const aimed = isObstacle(place) ? place : await pointAt(scene, place, { target: place.rest, purpose: 'click' });
    if (isObstacle(aimed)) continue;
    await patiently(scene, scene.page.mouse.click(aimed.point.x, aimed.point.y));
    scene.dismissed.add(quirk.dismiss);
    scene.labels.add('quirk');
    scene.observe('quirk', `clicked ${quirk.dismiss} (${quirk.why})`);
  }
}

/** Aims at a target, with the point given on the page. */
export async function pointAt(scene: Scene, { frame }: Place, request: AimRequest): Promise<Aim | Obstacle> {
  const aimed = await ask(scene, frame, 'aim', request);
  if (isObstacle(aimed)) return aimed;
  const point = await onPage(scene, frame, aimed.point);
  return isObstacle(point) ? point : { ...aimed, point };
}

/**
 * Tries `use` on a target until nothing stands in the way, and begins the current action with it. It hovers where that
 * may bring the target out. Throws `Blocked` when the time is up.
 */
export async function reach<T>(
  scene: Scene,
  written: string,
  purpose: Purpose,
  use: (place: Place, request: AimRequest) => Promise<T | Obstacle>,
): Promise<T> {
  const { action } = scene;
  const started = Date.now();
  let obstacle: Obstacle = { problem: 'is not on the page' };
  let hovered = '';

  const attempt = async (explain: boolean): Promise<{ value: T } | undefined> => {
    await dismissNuisances(scene, written);
    const place = await placeOf(scene, written, explain);
    if (isObstacle(place)) {
      obstacle = place;
      return undefined;
    }
    action.frame = scene.subject = place.frame;
    await beginIn(scene, place.frame);
    const result = await use(place, { target: place.rest, purpose, action: action.id, explain });
    if (!isObstacle(result)) return { value: result };
    obstacle = explain ? await withFrames(scene, place, result) : result;
    const spot = result.hover && (await onPage(scene, place.frame, result.hover));
    if (!spot || isObstacle(spot) || hovered === `${spot.x} ${spot.y}`) return undefined;
    hovered = `${spot.x} ${spot.y}`;
    await patiently(scene, scene.page.mouse.move(spot.x, spot.y));
    return attempt(explain);
  };

  const reached = await scene.until(scene.timeoutMs, async (last) => {
    const impatient =
      action.context?.watched && obstacle.problem === 'is ambiguous' && Date.now() - started > AMBIGUOUS_MS;
    const result = await attempt(last || impatient === true).catch(unlessGone);
    return result ?? (obstacle.final || impatient ? false : undefined);
  });
  if (!reached) throw new Blocked(obstructed(scene, written, obstacle));
  return reached.value;
}
