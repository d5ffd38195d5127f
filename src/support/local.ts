import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { writeWhole } from './files.ts';

/** Where a project keeps what belongs to this checkout alone. Git ignores all of it. */
export const LOCAL = '.qa/local';

/** That folder, made if it is not there. */
export function localFolder(root: string): string {
  const ignore = join(root, LOCAL, '.gitignore');
  if (!existsSync(ignore)) writeWhole(ignore, '*\n');
  return join(root, LOCAL);
}
