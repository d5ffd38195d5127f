import type { Frame } from 'playwright-core';
import type { StepReport } from '../../../model/results.ts';
import { parseDuration } from '../../../scenario/duration.ts';
import { unlessGone } from '../ask.ts';
import { Silence } from '../errors.ts';
import type { Work } from '../page/protocol.ts';
import { GRACE_MS, isIdle, type Pending, pendingOf, workAround } from '../quiet.ts';
import type { Scene } from '../scene.ts';

/** One look at the page on behalf of a check. */
export interface Sighting {
  held: boolean;
  /** Waiting cannot change it. */
  final?: boolean;
  /** It says nothing of the action unless it still holds when the action's work is over. */
  mustLast?: boolean;
  /** What is left to do in the frame that was read, at the very moment of reading. */
  work?: { frame: Frame; left: Work };
  report(): Promise<StepReport> | StepReport;
}

/** With `still`, the page is read after a frame in which nothing moved, if it is at rest. */
export type Probe = (still: boolean) => Promise<Sighting>;

export interface Demands {
  what: string;
  stays?: string;
  /** It can be true in passing, so it proves nothing while a request is unanswered. */
  strict?: boolean;
}

async function sight(scene: Scene, probe: Probe, still: boolean): Promise<{ sighting: Sighting; pending: Pending }> {
  // What the browser knew before the page was read counts too: a reply that came meanwhile may not be drawn yet.
  const before = pendingOf(scene, []);
  const sighting = await probe(still);
  const { work } = sighting;
  const around = still && sighting.held ? await workAround(scene, false, work?.frame) : [];
  const pending = pendingOf(scene, [...(work ? [work.left] : []), ...around]);
  if (!isIdle(before) && isIdle(pending)) scene.wake();
  return { sighting, pending: { ...pending, moving: pending.moving || !isIdle(before) } };
}

async function firstHolding(
  scene: Scene,
  probe: Probe,
  strict: boolean,
): Promise<{ sighting: Sighting; pending: Pending }> {
  const { action, timeoutMs, workMs } = scene;
  const started = Date.now();
  let still = strict;
  // Timers and animations are short, and a slow machine must not cut them off, so they may outlast the timeout.
  const seen = await scene.until(workMs + 2 * GRACE_MS, async (last) => {
    const waited = last ? Infinity : Date.now() - started;
    let now = await sight(scene, probe, still).catch(unlessGone);
    if (now?.sighting.held && now.sighting.mustLast && !still) {
      still = true;
      now = await sight(scene, probe, still).catch(unlessGone);
    }
    if (!now) return undefined;
    const { sighting, pending } = now;
    if (!sighting.held) return waited >= timeoutMs || sighting.final ? now : undefined;
    const late = waited >= workMs;
    const excused = late || (action.readsHang && !strict) ? { ...pending, reads: [] } : pending;
    return !sighting.mustLast || last || isIdle(late ? { ...excused, writes: [], loading: false } : excused)
      ? now
      : undefined;
  });
  if (!seen) throw new Silence('the page keeps being replaced');
  return seen;
}

async function broken(scene: Scene, probe: Probe, ms: number): Promise<Sighting | undefined> {
  return scene.until(ms, async () => {
    const sighting = await probe(false).catch(unlessGone);
    return sighting?.held === false ? sighting : undefined;
  });
}

/** Polls a check until it holds for good, or the time is up. */
export async function hold(scene: Scene, probe: Probe, { what, stays, strict = false }: Demands): Promise<StepReport> {
  const { action } = scene;
  const { sighting, pending } = await firstHolding(scene, probe, strict);
  const report = await sighting.report();
  if (!sighting.held) return report;
  const [unanswered] = [...pending.writes, ...pending.reads];
  if (sighting.mustLast && unanswered) {
    action.readsHang = true;
    const detail = 'If the page keeps that request open on purpose, add a noise quirk for its path.';
    if (strict)
      return {
        ...report,
        outcome: 'inconclusive',
        reason: `${unanswered} was not answered, so the page may still change`,
        detail,
      };
  } else if (pending.writes.length > 0 && !action.settled) {
    action.provisional.push({ what: scene.line(what), holds: async () => (await probe(true)).held });
  }
  const lapse = stays === undefined ? undefined : await broken(scene, probe, parseDuration(stays));
  if (!lapse) return report;
  const failure = await lapse.report();
  return { ...failure, reason: `did not stay for ${stays}: ${failure.reason}` };
}
