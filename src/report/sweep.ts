import { existsSync, readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { Move } from './links.ts';

const DATED = /^(\d{4}-(?:0[1-9]|1[0-2]))-\d{2}_./;

/** The moves that put each dated folder of a month before `month` (`YYYY-MM`) into that month's archive. */
export function closedMonths(root: string, sessions: string, month: string): Move[] {
  if (!existsSync(join(root, sessions))) return [];
  return readdirSync(join(root, sessions), { withFileTypes: true }).flatMap((entry) => {
    const own = DATED.exec(entry.name)?.[1];
    if (!entry.isDirectory() || own === undefined || own >= month) return [];
    return [{ from: posix.join(sessions, entry.name), to: posix.join(sessions, own, entry.name) }];
  });
}
