import { randomBytes } from 'node:crypto';
import {
  closeSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { QaError } from '../support/errors.ts';
import { parseJson, stringifyJson } from '../support/json.ts';
import { type Author, JOURNAL_VERSION, type JournalEvent, type NewEvent } from './events.ts';

export interface Journal {
  events: JournalEvent[];
  /** Lines that were acknowledged and are now unreadable or gone, as `FILE:LINE  cause`. */
  damage: string[];
}

export const journalFiles = (folder: string): string[] =>
  existsSync(folder)
    ? readdirSync(folder)
        .filter((name) => /^journal-.+\.jsonl$/.test(name))
        .sort()
    : [];

/** A line holds the events of one append, so that they are kept or lost together. */
function eventsIn(line: string): JournalEvent[] | undefined {
  try {
    const events = [parseJson(line)].flat() as unknown as JournalEvent[];
    return events.every(({ v, type, round, data }) => v && type && round && data) ? events : undefined;
  } catch {
    return undefined;
  }
}

/** Reads every writer's file. An unfinished last line was never acknowledged, and is passed over. */
export function readJournal(folder: string): Journal {
  const journal: Journal = { events: [], damage: [] };
  for (const name of journalFiles(folder)) {
    const lines = readFileSync(join(folder, name), 'utf8').split('\n');
    let seq = 0;
    for (const [index, line] of lines.entries()) {
      const place = `${join(folder, name)}:${index + 1}`;
      const events = eventsIn(line);
      if (!events && line.trim() !== '' && index < lines.length - 1) journal.damage.push(`${place}  is not an event`);
      for (const event of events ?? []) {
        if (event.v > JOURNAL_VERSION) {
          throw new QaError('newer-journal', `${place} was written by a newer Proofmark.`, 'Update Proofmark.');
        }
        if (event.seq > seq + 1) journal.damage.push(`${place}  events before this line are missing`);
        if (event.seq > seq) journal.events.push(event);
        seq = Math.max(seq, event.seq);
      }
    }
  }
  return journal;
}

interface Writer {
  name: string;
  seq: number;
  size: number;
}

const writers = new Map<string, Writer>();

const fileOf = (folder: string, { name }: Writer): string => join(folder, `journal-${name}.jsonl`);

/**
 * No two processes share a file, so appends need no lock. A file that is not as this process left it (a failed write,
 * another git branch) is never written again, so torn lines stay last and branches merge without conflict.
 */
function writerFor(folder: string, at: string): Writer {
  const known = writers.get(folder);
  if (known && statSync(fileOf(folder, known), { throwIfNoEntry: false })?.size === known.size) return known;
  const name = `${at.replace(/\D/g, '').slice(0, 14)}-${randomBytes(4).toString('hex')}`;
  return { name, seq: 0, size: 0 };
}

function flushed(path: string, flags: string, text?: string): void {
  const descriptor = openSync(path, flags);
  try {
    if (text) writeFileSync(descriptor, text);
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Adds events, all or none. They are on the disk when it returns. */
export function appendEvents(folder: string, events: NewEvent[], stamp: Author & { at: string; round: string }): void {
  const writer = writerFor(folder, stamp.at);
  const stamped = events.map(({ type, data }, index) => ({
    v: JOURNAL_VERSION,
    type,
    ...stamp,
    writer: writer.name,
    seq: writer.seq + index + 1,
    data,
  }));
  const line = `${stringifyJson(stamped.length === 1 ? stamped[0] : stamped)}\n`;
  mkdirSync(folder, { recursive: true });
  flushed(fileOf(folder, writer), 'a', line);
  if (writer.size === 0 && process.platform !== 'win32') flushed(folder, 'r');
  writers.set(folder, { ...writer, seq: writer.seq + events.length, size: writer.size + Buffer.byteLength(line) });
}
