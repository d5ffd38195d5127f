import { type Reading, read } from './reading.ts';

// What the page showed when the last action began, and at moments since then.

export interface Glimpse {
  reading: Reading;
  /** What was about to change the page. */
  before: 'timer' | 'reply';
}

const MOST_GLIMPSES = 24;

let start: Reading | undefined;
let glimpses: Glimpse[] = [];
let changed = false;

export const history = (): { start?: Reading; glimpses: Glimpse[] } => ({ start, glimpses });

export function restartHistory(reading: Reading): void {
  start = reading;
  glimpses = [];
  changed = false;
}

export function markChanged(): void {
  changed = true;
}

/** Keeps what is shown now, just before something may take it away, so that seeing it needs no luck. */
export function glimpse(before: Glimpse['before'] = 'timer'): void {
  if (!changed || glimpses.length >= MOST_GLIMPSES || (before === 'reply' && !start)) return;
  changed = false;
  glimpses.push({ reading: read(true), before });
}
