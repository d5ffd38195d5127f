import { toJson } from './json.ts';
import { NOTE_MARK, type Note } from './protocol.ts';

const write = console.debug.bind(console);
let watched = false;

export const post = (note: Note): void => write(NOTE_MARK + toJson(note));

/** The driver is about to wait, and wants to hear of the next change. */
export function watch(): void {
  watched = true;
}

export function wake(): void {
  if (watched) post({ kind: 'wake' });
  watched = false;
}
