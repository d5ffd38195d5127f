import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';

export type Env = Readonly<Record<string, string | undefined>>;

/** The nearest folder, from `start` upward, that holds one of `marks`. */
export function nearest(start: string, ...marks: string[]): string | undefined {
  for (let folder = start; ; folder = dirname(folder)) {
    if (marks.some((mark) => existsSync(join(folder, mark)))) return folder;
    if (folder === dirname(folder)) return undefined;
  }
}

/** The project that `cwd` lies in: the nearest folder with `.qa` or `.git`, else `cwd` itself. */
export const projectRoot = (cwd: string): string => nearest(cwd, '.qa', '.git') ?? cwd;

/** The user's own folder for what belongs in no project: login state, the list of projects. */
export const userHome = (env: Env): string => env.QA_HOME ?? join(env.HOME ?? homedir(), '.proofmark');
