import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { distance } from 'fastest-levenshtein';
import type { Task } from '../model/task.ts';
import { digest } from '../support/digest.ts';
import { QaError } from '../support/errors.ts';
import { writeWhole } from '../support/files.ts';
import { Session, sessionsFolder } from './session.ts';

// A session's id ends in the hash of its task's identity. So a task finds its session without reading any other,
// and two branches that test the same task write into the same folder.

const hashOf = (task: Task): string => digest(task.identity, 10);

const nameOf = (task: Task): string =>
  [
    ...(task.key ?? task.title)
      .normalize()
      .toLowerCase()
      .replace(/[^\p{L}\d]+/gu, '-'),
  ]
    .slice(0, 40)
    .join('')
    .replace(/^-|-$/g, '') || 'task';

const aliasFile = (root: string, task: Task): string => join(root, '.qa', 'aliases', hashOf(task));

export const sessionIds = (root: string): string[] =>
  existsSync(sessionsFolder(root))
    ? readdirSync(sessionsFolder(root)).filter((name) => /-[\da-f]{10}$/.test(name))
    : [];

/** The session of a task. It may not exist yet. */
export function sessionFor(root: string, task: Task): Session {
  const alias = aliasFile(root, task);
  if (existsSync(alias)) return new Session(root, readFileSync(alias, 'utf8').trim());
  const ending = `-${hashOf(task)}`;
  const usual = new Session(root, nameOf(task) + ending);
  if (existsSync(usual.folder)) return usual;
  return new Session(root, sessionIds(root).find((id) => id.endsWith(ending)) ?? usual.id);
}

/** The session that `--session` names: by its id, or by a beginning that only one has. */
export function sessionNamed(root: string, name: string): Session {
  const ids = sessionIds(root);
  const matches = ids.includes(name) ? [name] : ids.filter((id) => id.startsWith(name));
  const [id] = matches;
  if (id !== undefined && matches.length === 1) return new Session(root, id);
  const cause = id === undefined ? 'there is no such session' : `it could be ${matches.slice(0, 5).join(', ')}`;
  throw new QaError('no-session', `--session ${name}: ${cause}.`, 'Give the name of a folder in .qa/sessions.');
}

/** Makes a task that was moved or reworded lead to its old session from now on. */
export function adopt(session: Session, task: Task): void {
  if (sessionFor(session.root, task).id !== session.id) writeWhole(aliasFile(session.root, task), `${session.id}\n`);
}

/** Other sessions that may be of this task: the same key in another place, or nearly the same words. */
export function nearMatches(root: string, task: Task): string[] {
  const name = nameOf(task);
  const isNear = (other: string): boolean =>
    other === name ||
    (!task.key && Math.abs(other.length - name.length) < 8 && distance(other, name) <= name.length / 5);
  return sessionIds(root)
    .filter((id) => !id.endsWith(hashOf(task)) && isNear(id.slice(0, -11)))
    .slice(0, 3);
}
