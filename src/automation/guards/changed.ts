import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { ChangedGuard } from '../../session/automation.ts';
import { readText } from '../../support/files.ts';
import type { Env } from '../../support/paths.ts';
import { runProgram } from '../../support/run-program.ts';
import { GUARDS_FILE, type Guard, parseGuards } from './file.ts';

const MAIN_BRANCHES = ['origin/HEAD', 'origin/main', 'origin/master', 'main', 'master'];

/** The guards that differ from where this branch left the main one. Outside git there are none. */
export async function changedGuards(root: string, env: Env): Promise<ChangedGuard[]> {
  const git = async (...args: string[]): Promise<string | undefined> => {
    const ended = await runProgram(['git', ...args], { cwd: root, env }).catch(() => undefined);
    return ended?.exit === 0 ? ended.stdout : undefined;
  };
  let base = await git('rev-parse', '--verify', 'HEAD');
  if (!base) return [];
  for (const branch of MAIN_BRANCHES) {
    const fork = await git('merge-base', 'HEAD', branch);
    if (!fork) continue;
    base = fork;
    break;
  }
  const guardsIn = (text: string | undefined): Guard[] => (text ? parseGuards(text).guards : []);
  const path = join(root, GUARDS_FILE);
  const before = guardsIn(await git('show', `${base.trim()}:./${GUARDS_FILE}`));
  const now = guardsIn(existsSync(path) ? readText(path, GUARDS_FILE) : undefined);

  const changes: ChangedGuard[] = [];
  for (const guard of now) {
    const { promise, files } = guard;
    const old = before.find((other) => other.promise === promise);
    const edited = files.length > 0 && (await git('diff', '--name-only', base.trim(), '--', ...files));
    if (!old) changes.push({ promise, change: 'added' });
    else if (edited || JSON.stringify(old) !== JSON.stringify(guard)) changes.push({ promise, change: 'changed' });
  }
  const removed = before.filter(({ promise }) => !now.some((guard) => guard.promise === promise));
  return [...changes, ...removed.map(({ promise }): ChangedGuard => ({ promise, change: 'removed' }))];
}
