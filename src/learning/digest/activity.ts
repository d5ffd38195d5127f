import { appendFileSync, existsSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { writeWhole } from '../../support/files.ts';
import { LOCAL, localFolder } from '../../support/local.ts';
import { type Env, userHome } from '../../support/paths.ts';
import { readLines } from '../lines-file.ts';

// Which sessions were worked on each day, so that a digest reads those and not the thousands of others.

/** File managers leave files of their own in these folders; those have a dot in their names. */
const DAY = /^\d{4}-\d\d-\d\d$/;

const projectList = (env: Env): string => join(userHome(env), 'projects');

export function noteActivity(root: string, session: string, day: string, env: Env): void {
  const mark = join(localFolder(root), 'days', day, session);
  if (!existsSync(mark)) writeWhole(mark, '');
  try {
    if (readLines(projectList(env)).includes(root)) return;
    mkdirSync(userHome(env), { recursive: true });
    appendFileSync(projectList(env), `${root}\n`);
  } catch {
    // A sandbox may keep the home folder read-only. `qa day` still finds the project when it is called there.
  }
}

/** The user's projects that are still there. */
export const knownProjects = (env: Env): string[] => readLines(projectList(env)).filter((root) => existsSync(root));

/** The sessions of a project that were worked on since this day. */
export function activeSessions(root: string, since: string): string[] {
  const folder = join(root, LOCAL, 'days');
  const days = existsSync(folder) ? readdirSync(folder).filter((day) => DAY.test(day) && day >= since) : [];
  return [...new Set(days.flatMap((day) => readdirSync(join(folder, day))))].filter((name) => !name.includes('.'));
}
