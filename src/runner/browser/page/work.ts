import { cause } from './cause.ts';
import { markEffect } from './effects.ts';
import { activity, restless, shadowRoots } from './mutations.ts';
import { post } from './notes.ts';
import type { Work } from './protocol.ts';
import { lineage } from './reading.ts';
import { pendingRequests } from './requests.ts';
import { native, nearestTimer, nextFrame } from './timers.ts';

/** An animation that lasts longer is a progress bar or a decoration. */
const LONGEST_ANIMATION_MS = 3000;
/** A form's navigation starts in a task of its own; it gets this long. */
const SUBMIT_MS = 1000;

interface NavigateEvent extends Event {
  destination: { url: string; sameDocument: boolean };
  downloadRequest: string | null;
}

let submitted: { event: Event; at: number } | undefined;

/** The finite animations that are under way. Asking for them starts the transitions that are due. */
export function animations(): Animation[] {
  return [document, ...shadowRoots()]
    .flatMap((root) => root.getAnimations())
    .filter(({ playState, timeline }) => playState === 'running' && timeline instanceof DocumentTimeline)
    .filter(({ effect }) => Number(effect?.getComputedTiming().endTime) <= LONGEST_ANIMATION_MS);
}

export const animated = ({ effect }: Animation): Element | null => (effect as KeyframeEffect).target;

export function work(): Work {
  const isOwn = (animation: Animation) => !lineage(animated(animation)).some((element) => restless.has(element));
  return {
    requests: pendingRequests(),
    timer: nearestTimer(),
    moving: document.readyState === 'loading' || animations().some(isOwn),
    leaving: submitted !== undefined && !submitted.event.defaultPrevented && native.now() - submitted.at < SUBMIT_MS,
  };
}

const isIdle = (now: Work): boolean => !now.requests.length && now.timer === undefined && !now.moving && !now.leaving;

/** The work that is left. It is none only after a whole frame in which nothing was started, changed or ended. */
export async function workAfterFrame(): Promise<Work> {
  const first = work();
  if (!isIdle(first)) return first;
  const before = activity();
  await nextFrame();
  const second = work();
  return { ...second, moving: second.moving || activity() !== before };
}

function onSubmit(event: SubmitEvent): void {
  const form = event.target as HTMLFormElement;
  const setting = (name: string) => event.submitter?.getAttribute(`form${name}`) ?? form.getAttribute(name);
  const here = [null, '', '_self'].includes(setting('target'));
  if (here && setting('method') !== 'dialog') submitted = { event, at: native.now() };
}

function onNavigate(event: Event): void {
  const { destination, downloadRequest } = event as NavigateEvent;
  submitted = undefined;
  if (destination.url !== `${location.href.replace(/#$/, '')}#`) markEffect();
  if (destination.sameDocument || downloadRequest !== null || !/^https?:/.test(destination.url)) return;
  if (!cause().late) post({ kind: 'leaving' });
}

/** A link that opens a tab or another program changes nothing here. */
function onClick(event: Event): void {
  const link = event.composedPath().find((node) => node instanceof HTMLAnchorElement);
  const elsewhere = link?.href && (link.target === '_blank' || !/^(https?|javascript):/.test(link.protocol));
  if (elsewhere && !event.defaultPrevented) markEffect();
}

export function watchNavigation(): void {
  addEventListener('submit', onSubmit, true);
  addEventListener('click', onClick);
  (window as { navigation?: EventTarget }).navigation?.addEventListener('navigate', onNavigate);
}
