import { randomBytes } from 'node:crypto';
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { QaError } from '../support/errors.ts';
import { writeWhole } from '../support/files.ts';
import type { Author, NewEvent } from './events.ts';
import { fold } from './fold.ts';
import { appendEvents, journalFiles, readJournal } from './journal.ts';
import type { SessionState } from './state.ts';

export const sessionsFolder = (root: string): string => join(root, '.qa', 'sessions');

/** One task's journal on disk. `state` follows what any process appends. */
export class Session {
  /** `.qa/sessions/<id>`; it is never renamed. */
  readonly folder: string;
  /** Pictures and full requests. Git ignores it. */
  readonly evidence: string;
  private read?: { sizes: string; state?: SessionState; damage: string[] };

  constructor(
    readonly root: string,
    readonly id: string,
  ) {
    this.folder = join(sessionsFolder(root), id);
    this.evidence = join(this.folder, 'evidence');
  }

  private current(): { state?: SessionState; damage: string[] } {
    const sizes = journalFiles(this.folder)
      .map((name) => `${name} ${statSync(join(this.folder, name)).size}`)
      .join();
    if (this.read?.sizes !== sizes) {
      const { events, damage } = readJournal(this.folder);
      const state = fold(this.id, events);
      if (state && damage.length > 0) state.damaged = true;
      this.read = { sizes, state, damage };
    }
    return this.read;
  }

  /** Whether a round was ever opened. */
  get exists(): boolean {
    return this.current().state !== undefined;
  }

  get state(): SessionState {
    const { state } = this.current();
    if (state) return state;
    throw new QaError('no-session', `There is no session ${this.id}.`, 'Open one with `qa start TASK`.');
  }

  /** Journal lines that are unreadable or gone. */
  get damage(): string[] {
    return this.current().damage;
  }

  /** Records events, all or none, in the last round. With `round-opened` first, they begin the next one. */
  append(author: Author, ...events: NewEvent[]): void {
    if (events.length === 0) return;
    const earlier = this.current().state?.events ?? [];
    const last = earlier.reduce((latest, { at }) => Math.max(latest, Date.parse(at)), 0);
    const at = new Date(Math.max(Date.now(), last + 1)).toISOString();
    const opens = events[0]?.type === 'round-opened';
    const round = opens ? `${at}-${randomBytes(3).toString('hex')}` : this.state.round.key;
    const ignore = join(this.folder, '.gitignore');
    if (opens && !existsSync(ignore)) writeWhole(ignore, 'evidence/\n');
    appendEvents(this.folder, events, { at, round, ...author });
  }
}
