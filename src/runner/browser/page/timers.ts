import { type Cause, currentAction, enter, timerCause } from './cause.ts';
import { glimpse } from './history.ts';
import { wake } from './notes.ts';
import { wrap } from './wrap.ts';

export interface Timer {
  cause: Cause;
  callback: () => void;
  delay: number;
  repeats: boolean;
  /** On the page's own `performance.now()`. */
  due: number;
  handle: number;
}

/** A timer at least this long may end something that a person had time to see. */
const NOTICEABLE_MS = 100;
const FRAME_MS = 16;
const AT_ONCE_MS = 4;

export const native = {
  setTimeout: window.setTimeout.bind(window),
  setInterval: window.setInterval.bind(window),
  clear: window.clearTimeout.bind(window),
  frame: window.requestAnimationFrame.bind(window),
  now: performance.now.bind(performance),
};

/** By the id that the page was given. */
export const timers = new Map<number, Timer>();
const turns = new Map<string, Cause>();

export function fire(id: number, timer: Timer, cause: Cause = timer.cause): void {
  if (timer.repeats) timer.due = performance.now() + timer.delay;
  else timers.delete(id);
  if (timer.delay >= NOTICEABLE_MS) glimpse();
  if (!cause.late) wake();
  enter(cause);
  timer.callback();
}

function wrapTimer(name: string, repeats: boolean): void {
  wrap(window, name, (call, args) => {
    const [handler, wait, ...rest] = args;
    if (typeof handler !== 'function') return call(...args);
    const delay = Math.max(Number(wait) || 0, 0);
    const id: number = call(() => fire(id, timer), wait);
    const callback = () => handler.apply(window, rest);
    const due = performance.now() + delay;
    const timer: Timer = { cause: timerCause(delay, repeats), callback, delay, repeats, due, handle: id };
    timers.set(id, timer);
    return id;
  });
}

/** Callbacks that the browser runs when it sees fit. */
function wrapTurn(kind: 'AnimationFrame' | 'IdleCallback', argument: (given: unknown) => unknown): void {
  wrap(window, `request${kind}`, (call, [handler, ...rest]) => {
    if (typeof handler !== 'function') return call(handler);
    const cause = timerCause(FRAME_MS, false);
    const run = (given: unknown) => {
      turns.delete(`${kind} ${id}`);
      if (!cause.late) wake();
      enter(cause);
      handler(argument(given));
    };
    const id: number = call(run, ...rest);
    turns.set(`${kind} ${id}`, cause);
    return id;
  });
  wrap(window, `cancel${kind}`, (call, [id]) => {
    turns.delete(`${kind} ${id}`);
    call(id);
  });
}

/** A page that has a redraw queued sets no second timer for a click. */
function shareDueTimers(): void {
  for (const timer of timers.values()) {
    if (!timer.repeats && timer.delay <= AT_ONCE_MS) timer.cause = { ...timer.cause, shared: currentAction() };
  }
}

export function watchTimers(): void {
  addEventListener('click', shareDueTimers, true);
  wrapTimer('setTimeout', false);
  wrapTimer('setInterval', true);
  for (const name of ['clearTimeout', 'clearInterval']) {
    wrap(window, name, (call, [id]) => {
      call(timers.get(Number(id))?.handle ?? id);
      timers.delete(Number(id));
    });
  }
  wrapTurn('AnimationFrame', (time) => Number(time) + performance.now() - native.now());
  wrapTurn('IdleCallback', (deadline) => deadline);
}

/** How far along its chain the nearest timer that is worth waiting for stands. */
export function nearestTimer(): number | undefined {
  const causes = [...timers.values()].map((timer) => timer.cause);
  // A frame or tab that is out of sight gets no animation frames.
  if (window === window.top && !document.hidden) causes.push(...turns.values());
  // After input, a headless browser has no idle time until it has drawn once more.
  if (turns.size > 0) native.frame(() => undefined);
  const spent = causes.filter((cause) => !cause.late).map((cause) => cause.spent);
  return spent.length > 0 ? spent.reduce((least, next) => Math.min(least, next)) : undefined;
}

/** In a sandboxed frame no timer and no listener runs, not even ours. */
export const isScriptless = (): boolean => matchMedia('(scripting: none)').matches;

/** Ends after the next frame has been drawn, and its observers have run. */
export function nextFrame(): Promise<void> {
  if (isScriptless()) return Promise.resolve();
  return new Promise((resolve) => {
    native.frame(() => native.setTimeout(resolve));
    native.setTimeout(resolve, window === window.top && !document.hidden ? 2000 : 100);
  });
}
