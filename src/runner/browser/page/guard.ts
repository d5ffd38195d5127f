import { post } from './notes.ts';
import { reaches } from './pointing.ts';
import { isScriptless } from './timers.ts';

// The page may move between aiming and pressing. A press that would land on something else is swallowed whole.

const EVENTS = ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click', 'dblclick'];

let guarded: Element[] = [];
let state: 'off' | 'armed' | 'hit' | 'missed' = 'off';

/** The next press is meant for one of these. */
export function arm(elements: Element[]): void {
  // Writing a document anew removes its listeners.
  watchPresses();
  guarded = elements;
  state = isScriptless() ? 'off' : 'armed';
}

/** Whether the press landed. A new document can only follow one that did. */
export function disarm(): boolean {
  const landed = state === 'hit' || state === 'off';
  state = 'off';
  return landed;
}

function inspect(event: Event): void {
  if (!event.isTrusted) return;
  if (state === 'armed' && event.type === 'pointerdown') {
    state = guarded.some((element) => reaches(event.composedPath(), element)) ? 'hit' : 'missed';
    if (state === 'hit') post({ kind: 'landed' });
  }
  if (state !== 'missed') return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

export function watchPresses(): void {
  for (const type of EVENTS) addEventListener(type, inspect, true);
}
