import { existsSync, statSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { journalFiles } from '../session/journal.ts';
import { sessionIds, sessionNamed } from '../session/lookup.ts';
import { Session, sessionsFolder } from '../session/session.ts';
import { QaError } from '../support/errors.ts';
import { ownersOf } from './folder.ts';

/** The ids of the sessions that a path is part of: as a dated folder, a file in one, or a folder with a journal. */
export function sessionsAt(root: string, path: string): string[] {
  const [first = ''] = relative(sessionsFolder(root), path).split(sep);
  if (sessionIds(root).includes(first)) return [first];
  return ownersOf(statSync(path).isDirectory() ? path : dirname(path));
}

/** The session that was written to last. Only the times of files are read. */
function latest(root: string): Session | undefined {
  const timed = sessionIds(root).flatMap((id) => {
    const folder = join(sessionsFolder(root), id);
    return journalFiles(folder).map((name) => ({ id, at: statSync(join(folder, name)).mtimeMs, name }));
  });
  timed.sort((one, other) => other.at - one.at || other.name.localeCompare(one.name));
  return timed.map(({ id }) => new Session(root, id)).find((session) => session.exists);
}

/** The session that a user means: by its id or the beginning of it, by its folder, or else the latest. */
export function chooseSession(root: string, cwd: string, name: string | undefined): Session {
  if (name !== undefined) {
    const [id] = existsSync(resolve(cwd, name)) ? sessionsAt(root, resolve(cwd, name)) : [];
    return sessionNamed(root, id ?? name);
  }
  const session = latest(root);
  if (session) return session;
  throw new QaError('no-session', 'This project has no session yet.', 'Run a round first: `qa run TASK`.');
}
