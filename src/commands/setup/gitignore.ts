import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const unanchored = (pattern: string): string => pattern.trim().replace(/^\//, '');

/** Adds a line to the project's .gitignore, in that file's line ends, unless it is there. */
export function addToGitignore(root: string, pattern: string): void {
  const path = join(root, '.gitignore');
  const before = existsSync(path) ? readFileSync(path, 'utf8') : '';
  if (before.split('\n').map(unanchored).includes(unanchored(pattern))) return;
  const end = before.includes('\r\n') ? '\r\n' : '\n';
  appendFileSync(path, `${before && !before.endsWith('\n') ? end : ''}${pattern}${end}`);
}
