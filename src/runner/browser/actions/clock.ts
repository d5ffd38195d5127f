import { parseDuration } from '../../../scenario/duration.ts';
import type { Step } from '../../../scenario/step.ts';
import { Blocked, blocked } from '../../report.ts';
import { ask, askOnce, callOf, patiently, unlessGone } from '../ask.ts';
import { beginIn, isLoaded } from '../frames.ts';
import type { Scene } from '../scene.ts';

/** A time with no zone is one in the browser's zone, so the page reads it. */
async function momentOf(scene: Scene, written: string): Promise<number> {
  const time = /^\d{4}-\d\d-\d\d$/.test(written) ? `${written}T00:00` : written;
  const moment = await patiently(
    scene,
    scene.page.evaluate((text) => Date.parse(text), time),
  );
  if (Number.isFinite(moment) && /^\d{4}-/.test(time)) return moment;
  throw new Blocked({ ...blocked(`${scene.line(written)} is not a time`), detail: 'Write 2030-01-31T09:00, or +10m.' });
}

/** Sets the page's clock, or lets time pass at once. Later documents keep the same distance from the real time. */
export async function clock(scene: Scene, { subject }: Step<'clock'>): Promise<void> {
  const jump = subject.startsWith('+') ? parseDuration(subject.slice(1).trim()) : undefined;
  scene.clockOffset = jump === undefined ? (await momentOf(scene, subject)) - Date.now() : scene.clockOffset + jump;
  await Promise.all(scene.reach.map((owner) => owner.addInitScript(callOf('setClock', scene.clockOffset))));
  await beginIn(scene);
  const frames = scene.pages.flatMap((page) => page.frames()).filter((frame) => isLoaded(scene, frame));
  for (const frame of frames) {
    const done =
      jump === undefined
        ? ask(scene, frame, 'setClock', scene.clockOffset)
        : askOnce(scene, frame, 'advanceClock', jump);
    await done.catch(unlessGone);
  }
}
