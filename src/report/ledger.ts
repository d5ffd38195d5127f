import { join } from 'node:path';
import { writeWhole } from '../support/files.ts';
import { row, tableHead } from './markdown.ts';
import { normalised, readSeal, sealed } from './seal.ts';
import type { ViewWriter } from './write.ts';

/** A table that all sessions share. Each writes its own rows; other rows and the text around them stay as they are. */
export interface Ledger {
  file: string;
  /** What a new file says above the table. */
  opening: string;
  head: string[];
}

export interface Entry {
  /** A row replaces the one that has its key, unless that one is newer. No spaces. */
  key: string;
  /** The session that wrote it. */
  session: string;
  /** An ISO time. The newest row comes first. */
  at: string;
  /** Markdown. */
  cells: string[];
}

const RULE = /^\|(\s*:?-+:?\s*\|)+\s*$/;
const CONFLICT_MARK = /^([<>|]{7}( .*)?|={7})$/;

export function ownLine({ key, session, at, cells }: Entry): string {
  return sealed(row(cells).slice(0, -1), key, `${session}@${at}`, ' |');
}

const linesOf = (bytes: Buffer | undefined): string[] => (bytes ? normalised(bytes.toString()).split('\n') : []);

/** The owner and the basis of a row, read without hashing it: a registry has thousands. */
const MARK = /<!-- qa (\S+) ([^\s@]+)@(\S+) [0-9a-f]{12} -->/;

/** The lines that hold the row with this key, numbered from 1. A git merge may leave two. */
export const writtenLines = (bytes: Buffer | undefined, key: string): { line: string; number: number }[] =>
  linesOf(bytes).flatMap((line, at) => (line.includes(`<!-- qa ${key} `) ? { line, number: at + 1 } : []));

/** Makes `entries` the rows of `sessions`: their other rows go. Touches no other session's files. */
export function updateLedger(writer: ViewWriter, ledger: Ledger, sessions: string[], entries: Entry[]): void {
  const found = writer.read(ledger.file);
  if (!found && !entries.length) return;
  const own = new Set(sessions);
  const before = linesOf(found);
  const conflicted = before.some((line) => line.startsWith('<<<<<<< '));
  const rows = new Map<string, { at: string; line: string }>();
  const offer = (key: string, at: string, line: string): void => {
    if (at >= (rows.get(key)?.at ?? '')) rows.set(key, { at, line });
  };
  const kept: string[] = [];
  const marked: string[] = [];
  for (const line of before) {
    const [, key, session = '', at = ''] = MARK.exec(line) ?? [];
    if (key === undefined) {
      if (!(conflicted && CONFLICT_MARK.test(line))) kept.push(line);
      continue;
    }
    marked.push(line);
    if (!own.has(session)) offer(key, at, line);
  }
  for (const entry of entries) offer(entry.key, entry.at, ownLine(entry));
  const ordered = [...rows.values()]
    .sort((a, b) => (a.at === b.at ? (a.line < b.line ? -1 : 1) : a.at < b.at ? 1 : -1))
    .map(({ line }) => line);
  const after = withRows(kept, ledger, ordered);
  if (after.join('\n') === before.join('\n')) return;
  const staying = new Set(ordered);
  if (found && marked.some((line) => !staying.has(line) && !readSeal(line)?.intact))
    writer.keepAside(ledger.file, found);
  writeWhole(join(writer.root, ledger.file), `${after.join('\n')}\n`);
}

/** The rows go on top of the first table that has as many columns, or else into a new one. */
function withRows(lines: string[], ledger: Ledger, rows: string[]): string[] {
  const fits = (line: string): boolean => RULE.test(line) && line.split('|').length - 2 === ledger.head.length;
  const rule = lines.findIndex(fits);
  if (rule >= 0) return lines.toSpliced(rule + 1, 0, ...rows);
  return [
    ...(lines.some(Boolean) ? lines : ledger.opening.split('\n')),
    '',
    ...tableHead(ledger.head).split('\n'),
    ...rows,
  ];
}
