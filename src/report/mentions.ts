import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { join, posix } from 'node:path';

/** Journals and the scenario files beside them record what was true then, and are never rewritten. */
const NEVER = /(^|\/)(\.git|node_modules)(\/|$)|^\.qa\/(sessions|local)(\/|$)/;

/** The plain files below a folder, relative to `root`. Symbolic links are not followed. */
export function filesBelow(root: string, folder: string): string[] {
  if (!existsSync(join(root, folder))) return [];
  return readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = posix.join(folder, entry.name);
    if (NEVER.test(path)) return [];
    return entry.isDirectory() ? filesBelow(root, path) : entry.isFile() ? [path] : [];
  });
}

/**
 * The files that may hold one of `names`. In a git repository git does the search, which passes over the globs in
 * `unsearched`, and `folder` is read as well if git ignores it. Anywhere else it is every file.
 */
export function filesMentioning(root: string, names: string[], folder: string, unsearched: string[]): string[] {
  const git = (args: string[], input: string) =>
    spawnSync('git', args, { cwd: root, input, encoding: 'utf8', maxBuffer: 2 ** 30 });
  const search = ['grep', '--untracked', '--no-recurse-submodules', '--no-full-name', '--no-color', '-lzIF', '-f', '-'];
  const skipped = ['.qa/sessions', '.qa/findings', ...unsearched].map((glob) => `:!${glob}`);
  const found = git([...search, '--', '.', ...skipped], names.join('\n'));
  const ignored = git(['check-ignore', '--no-index', '--stdin', '-z'], `.\0${folder}\0`).stdout?.split('\0') ?? [];
  if ((found.status !== 0 && found.status !== 1) || ignored.includes('.')) return filesBelow(root, '.');
  const listed = found.stdout.split('\0').filter((file) => file && !NEVER.test(file));
  return ignored.includes(folder) ? [...listed, ...filesBelow(root, folder)] : listed;
}
