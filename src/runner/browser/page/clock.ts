import { currentAction, rootCause } from './cause.ts';
import { fire, native, type Timer, timers } from './timers.ts';
import { wrap } from './wrap.ts';

/** After this many callbacks in one jump, each timer that is still due fires only once more. */
const MOST_CALLBACKS = 2000;

const RealDate = Date;
let dateOffset = 0;
let skipped = 0;
let installed = false;

const now = (): number => RealDate.now() + dateOffset;

function install(): void {
  if (installed) return;
  installed = true;
  window.Date = new Proxy(RealDate, {
    construct: (target, args, made) => Reflect.construct(target, args.length > 0 ? args : [now()], made),
    apply: () => new RealDate(now()).toString(),
    get: (target, key) => (key === 'now' ? now : Reflect.get(target, key)),
  });
  RealDate.prototype.constructor = window.Date;
  performance.now = () => native.now() + skipped;
  const formats = Intl.DateTimeFormat.prototype;
  const format = Object.getOwnPropertyDescriptor(formats, 'format')?.get;
  Object.defineProperty(formats, 'format', {
    get() {
      return (date: Date | number = now()) => format?.call(this)(date);
    },
  });
  wrap(formats, 'formatToParts', (call, [date]) => call(date ?? now()));
}

/** From now on the page's date is this far from the real one. Time goes on. */
export function setClock(offset: number): void {
  install();
  dateOffset = offset;
}

function skipTo(moment: number): void {
  const step = Math.max(Math.round(moment - performance.now()), 0);
  skipped += step;
  dateOffset += step;
}

function restart(id: number, timer: Timer): void {
  native.clear(timer.handle);
  const run = () => fire(id, timer);
  timer.handle = native.setTimeout(() => {
    if (timer.repeats) timer.handle = native.setInterval(run, timer.delay);
    run();
  }, timer.due - performance.now());
}

function nextTask(): Promise<unknown> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = resolve;
    port2.postMessage(0);
  });
}

async function runTimer(id: number, timer: Timer): Promise<void> {
  if (!timers.has(id)) return;
  if (!timer.repeats) native.clear(timer.handle);
  try {
    fire(id, timer, rootCause(currentAction()));
  } catch (error) {
    reportError(error);
  }
  await nextTask();
}

/** Lets time pass at once: the timers that fall due run in order, as part of the current action. */
export async function advanceClock(ms: number): Promise<void> {
  install();
  const target = { skipped: skipped + ms, date: dateOffset + ms, moment: performance.now() + ms };
  const due = () => [...timers].filter(([, timer]) => timer.due <= target.moment).sort(([, a], [, b]) => a.due - b.due);
  for (let count = 0, [next] = due(); next && count < MOST_CALLBACKS; count++, [next] = due()) {
    skipTo(next[1].due);
    await runTimer(...next);
  }
  skipped = target.skipped;
  dateOffset = target.date;
  for (const entry of due()) await runTimer(...entry);
  for (const entry of timers) restart(...entry);
}
