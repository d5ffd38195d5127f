import { BACKGROUND, LOAD } from './protocol.ts';

// Whatever runs in the page belongs to the current action, unless it descends from something older. Timers, requests and
// message ports hand their cause on to their callbacks, so no time window is involved.

export interface Cause {
  action: number;
  /** The sum of the delays that were asked for along the chain. */
  spent: number;
  /** The number of timers along the chain. */
  hops: number;
  /** Too far down a chain for anyone to wait for it. */
  late: boolean;
  /** It started with the focus or the pointer's way to the target, so it is no effect of a click. */
  passive?: boolean;
  /** It was due when this action clicked, so it may draw that click's changes with its own. */
  shared?: number;
}

const PASSIVE_EVENT = /^(focus|blur|(mouse|pointer)(over|out|enter|leave|move|rawupdate))/;
const SHORT_MS = 1000;
/** A loaded page's chain of timers that goes on beyond this is polling or a ticking clock. */
const LOAD_HOPS = 4;
/** How many microtasks after a callback still belong to it. */
const MICROTASKS = 100;

export const background: Cause = { action: BACKGROUND, spent: 0, hops: 0, late: true };
export const rootCause = (action: number): Cause => ({ action, spent: 0, hops: 0, late: false });

const resolved = Promise.resolve();
const then = Promise.prototype.then;
const sources = new WeakMap<object, Cause>();
let current = rootCause(LOAD);
let running: Cause | undefined;
let remaining = 0;

export const currentAction = (): number => current.action;

export function beginAction(action: number): void {
  current = rootCause(action);
}

export function cause(): Cause {
  if (running) return running;
  if (PASSIVE_EVENT.test(window.event?.type ?? '')) return { ...current, passive: true };
  const source = window.event?.target;
  const pushed = source instanceof WebSocket || source instanceof EventSource;
  return (source && sources.get(source)) ?? (pushed ? background : current);
}

function countDown(): void {
  if (--remaining > 0) then.call(resolved, countDown);
  else running = undefined;
}

/** What runs from now to the end of this task has that cause. */
export function enter(given: Cause): void {
  if (!running) then.call(resolved, countDown);
  running = given;
  remaining = MICROTASKS;
}

/** The listeners of this object's events have that cause. */
export function handOn(source: object, given: Cause): void {
  sources.set(source, given);
}

export const causeOf = (source: object): Cause | undefined => sources.get(source);

/** The cause of a timer that is set now. */
export function timerCause(delay: number, repeats: boolean): Cause {
  const parent = cause();
  const spent = parent.spent + Math.max(delay, 4);
  const hops = parent.hops + 1;
  const late = parent.late || repeats || spent > SHORT_MS + 4 * Math.min(hops, 10);
  if (parent.action === LOAD && (repeats || hops > LOAD_HOPS)) return background;
  return { action: parent.action, spent, hops, late, passive: parent.passive };
}
