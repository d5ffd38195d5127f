import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

/** The text of each file below a folder, by its path, without git's files and those of one checkout. */
export const filesOf = (folder) =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true })
      .map((path) => path.replaceAll('\\', '/'))
      .filter((path) => !/^(\.git|\.qa\/local)(\/|$)/.test(path) && statSync(join(folder, path)).isFile())
      .sort()
      .map((path) => [path, readFileSync(join(folder, path), 'utf8')]),
  );
