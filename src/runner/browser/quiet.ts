import type { Frame } from 'playwright-core';
import { belongsTo } from '../address.ts';
import { ask, unlessGone } from './ask.ts';
import { isLoaded } from './frames.ts';
import type { Work } from './page/protocol.ts';
import type { Scene } from './scene.ts';
import { isAnswered } from './traffic.ts';

/** What actions have started and is not over, as the page and the browser see it together. */
export interface Pending {
  /** Each is `METHOD PATH`, masked. */
  reads: string[];
  writes: string[];
  /** A document, or the code that makes it work, is on its way. */
  loading: boolean;
  timer?: number;
  moving: boolean;
}

/** How long something that may never end is waited for, where no verdict depends on it. */
export const GRACE_MS = 2000;

const CODE = ['script', 'stylesheet'];

export function pendingOf(scene: Scene, works: Work[]): Pending {
  const { traffic, action, page, leavingSince } = scene;
  const lines = works.flatMap((work) => work.requests).filter((line) => !scene.isNoise(line));
  const shown = (line: string) =>
    scene.line(
      line.replace(/ (.*)/, (_, url) => ` ${scene.path(url)}`),
      160,
    );
  const frames = [page.mainFrame(), action.frame];
  const code = traffic.exchanges.filter(
    (one) =>
      !one.over &&
      one.action === action.id &&
      CODE.includes(one.type) &&
      frames.includes(one.frame) &&
      !traffic.workers.has(one.url) &&
      !scene.isNoise(one.url),
  );
  const timers = works.flatMap((work) => work.timer ?? []);
  const unheard = lines.filter(
    (line) => !traffic.exchanges.some((one) => `${one.method} ${one.url}` === line && !isAnswered(one)),
  );
  return {
    reads: [...lines.map(shown), ...code.map((one) => traffic.describe(one))],
    // The page knows of a write a moment before the browser reports it.
    writes: [
      ...traffic.unansweredWrites().map((one) => traffic.describe(one)),
      ...unheard.filter((line) => !/^(GET|HEAD) /.test(line)).map(shown),
    ],
    loading:
      works.some((work) => work.leaving) ||
      (!action.readsHang && code.some((one) => belongsTo(scene.run.site, new URL(one.url)))) ||
      (leavingSince !== undefined && Date.now() - leavingSince < 5 * GRACE_MS) ||
      frames.some((frame) => frame && traffic.awaitedDocument(frame)),
    timer: timers.length > 0 ? Math.min(...timers) : undefined,
    moving: works.some((work) => work.moving),
  };
}

/** The work in the page and in the frame of the last action, other than in `known`. */
export async function workAround(scene: Scene, still: boolean, known?: Frame): Promise<Work[]> {
  const main = scene.page.mainFrame();
  const frames = [...new Set([main, scene.action.frame ?? main])].filter(
    (frame) => frame !== known && isLoaded(scene, frame),
  );
  const works = await Promise.all(frames.map((frame) => ask(scene, frame, 'work', still).catch(unlessGone)));
  return works.filter((work) => work !== undefined);
}

export const pendingNow = async (scene: Scene, still = false): Promise<Pending> =>
  pendingOf(scene, await workAround(scene, still));

export const isIdle = ({ reads, writes, loading, timer, moving }: Pending): boolean =>
  reads.length + writes.length === 0 && !loading && timer === undefined && !moving;

/** Waits until the page has come to rest, as far as it does within `ms`. */
export async function comeToRest(scene: Scene, ms: number): Promise<void> {
  const rested = await scene.until(ms, async () => {
    const pending = await pendingNow(scene, true);
    return isIdle(scene.action.readsHang ? { ...pending, reads: [] } : pending) || undefined;
  });
  if (!rested) scene.action.readsHang = true;
}
