import { lstatSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { Project } from '../../profile/project.ts';
import { CASES_FOLDER } from '../../profile/sections/tms.ts';
import { digest } from '../../support/digest.ts';
import type { Env } from '../../support/paths.ts';
import { gitOutput } from '../git.ts';

function qaFolders({ profile }: Project): string[] {
  const tests = profile.autotests === 'none' ? [] : [profile.autotests.dir];
  const cases = profile.tms !== 'none' && 'path' in profile.tms ? profile.tms.path : CASES_FOLDER;
  return ['.qa', cases, profile.sessions, profile.knowledge, ...tests].map((folder) => posix.join(String(folder), '/'));
}

/** Whether a file belongs to testing, so that writing it makes no new build. */
export function qaFiles(project: Project): (path: string) => boolean {
  const folders = qaFolders(project);
  return (path) => /\.qa\.(ya?ml|json)$/.test(path) || folders.some((folder) => path.startsWith(folder));
}

/** A hash of the files that git does not ignore, as they are on disk: a commit does not change it. Nothing outside git. */
export async function treeHash(project: Project, env: Env): Promise<string | undefined> {
  const { root } = project;
  const git = (args: string[], stdin?: string): Promise<string | undefined> =>
    gitOutput(args, { cwd: root, env, stdin });
  // A long history is thousands of files, which git need not list or walk. Odd names are left to the filter below.
  const skipped = qaFolders(project).filter((folder) => /^(\.?\w[\w.-]*\/)+$/.test(folder));
  const paths = ['--', '.', ...skipped.map((folder) => `:!${folder}`)];
  const unwalked = skipped.map((folder) => `--exclude=/${folder}`);
  const [staged, differing, untracked] = await Promise.all([
    git(['ls-files', '-z', '--stage', ...paths]),
    // `ls-files --modified` would look at the skipped files too, and `--name-only` would list those that were only touched.
    git(['diff-files', '-z', '--numstat', '--relative', '--no-renames', '--ignore-submodules=dirty', ...paths]),
    git(['ls-files', '-z', '--others', '--exclude-standard', ...unwalked, ...paths]),
  ]);
  if (staged === undefined || differing === undefined || untracked === undefined) return undefined;
  const changed = [
    ...differing.split('\0').map((line) => line.replace(/^[\d-]+\t[\d-]+\t/, '')),
    ...untracked.split('\0'),
  ];
  const isQa = qaFiles(project);
  const counts = (path: string): boolean => path !== '' && !isQa(path);
  const blobs = new Map<string, string | undefined>();
  for (const [, blob, path = ''] of staged.matchAll(/\d+ (\w+) \d\t([^\0]+)\0/g))
    if (counts(path)) blobs.set(path, blob);
  const files: string[] = [];
  for (const path of new Set(changed.filter(counts))) {
    const found = lstatSync(join(root, path), { throwIfNoEntry: false });
    if (found?.isFile()) files.push(path);
    else if (found) blobs.set(path, `changed ${found.mtimeMs}`);
    else blobs.delete(path);
  }
  // These paths are read from the top of the repository, which may lie above the project.
  const list = files.map((path) => `${JSON.stringify(join(root, path))}\n`).join('');
  const hashes = files.length > 0 ? await git(['hash-object', '--stdin-paths'], list) : '';
  if (hashes === undefined) return undefined;
  const lines = hashes.split('\n');
  for (const [index, path] of files.entries()) blobs.set(path, lines[index]);
  if (blobs.size === 0) return undefined;
  const listing = [...blobs].map(([path, blob]) => `${path} ${blob}`).sort();
  return digest(listing.join('\0'), 10);
}
