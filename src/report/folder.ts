import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, posix, relative, resolve, sep } from 'node:path';
import type { Task } from '../model/task.ts';
import type { Project } from '../profile/project.ts';
import type { SessionState } from '../session/state.ts';
import { dateOf } from './facts/round.ts';
import { unique } from './facts/wording.ts';
import { readSeal } from './seal.ts';

/** The folder of the dated folders, from the project's root, with forward slashes. */
export const viewsFolder = ({ root, profile }: Project): string =>
  relative(root, resolve(root, profile.sessions)).replaceAll(sep, '/') || '.';

const wordsOf = (text: string): string[] =>
  text
    .normalize()
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];

/** Such as `shop-7-coupons`. It is short enough, and free of what any file system refuses. */
function slugOf({ key = '', title }: Task): string {
  const own = wordsOf(key);
  const slug = [...[...own, ...wordsOf(title).filter((word) => !own.includes(word))].join('-')];
  const cut = slug.slice(0, 51).join('');
  return (slug.length > 50 ? cut.replace(/-[^-]*$/, '') : cut) || 'task';
}

/** The sessions whose rendered files a folder holds. */
export function ownersOf(folder: string): string[] {
  const files = readdirSync(folder).filter((name) => /^\d+-[^.]*\.md$/.test(name));
  return unique(files.flatMap((name) => readSeal(readFileSync(join(folder, name), 'utf8'))?.owner ?? []));
}

export interface Place {
  /** Where the session's files belong. */
  folder: string;
  /** Folders that it has under an earlier date. After a git merge there may be several. */
  earlier: string[];
}

/** Finds a session's folder by the names that it can have, so no other session is read. */
export function placeOf(project: Project, state: SessionState): Place {
  const views = viewsFolder(project);
  const names = (date: string, task: Task): string[] =>
    [slugOf(task), `${slugOf(task)}-${state.id.slice(-10)}`].map((slug) => `${date}_${slug}`);
  const homes = (name: string): string[] => [posix.join(views, name), posix.join(views, name.slice(0, 7), name)];
  const exists = (folder: string): boolean => existsSync(join(project.root, folder));
  const isOwn = (folder: string): boolean => exists(folder) && ownersOf(join(project.root, folder)).includes(state.id);
  // A crash may have left the folder before its first file was whole.
  const isFree = (folder: string): boolean =>
    !exists(folder) || !readdirSync(join(project.root, folder)).some((name) => name.endsWith('.md'));

  const own = unique(state.rounds.flatMap((round) => names(dateOf(round), round.task).flatMap(homes))).filter(isOwn);
  const [plain = '', distinct = ''] = names(dateOf(state.round), state.task);
  const kept = [plain, distinct].flatMap(homes).find((folder) => own.includes(folder));
  const folder = kept ?? posix.join(views, homes(plain).every(isFree) ? plain : distinct);
  return { folder, earlier: own.filter((other) => other !== folder) };
}

/** The session's dated folder, from the project's root. It writes nothing. */
export const folderOf = (project: Project, state: SessionState): string => placeOf(project, state).folder;
