import { cpSync, existsSync, lstatSync, mkdtempSync, realpathSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';

/** Installed dependencies are large, and no break is about them. */
const LINKED = new Set(['node_modules', '.venv', 'venv']);

/** Copies a project to a temporary folder, without its git history. The caller removes it. */
export function copyProject(root: string): string {
  const copy = realpathSync(mkdtempSync(join(tmpdir(), 'qa-guards-')));
  const links: [string, string][] = [];
  const filter = (from: string, to: string): boolean => {
    if (LINKED.has(basename(from))) links.push([from, to]);
    else if (basename(from) !== '.git') return !(lstatSync(from).isSocket() || lstatSync(from).isFIFO());
    return false;
  };
  cpSync(realpathSync(root), copy, { recursive: true, verbatimSymlinks: true, filter });
  for (const [from, to] of links) symlinkSync(from, to, 'junction');
  return copy;
}

/** Whether writing to this file of the copy stays in the copy, and follows no link out of it. */
export function staysInside(copy: string, file: string): boolean {
  const path = join(copy, file);
  return existsSync(path)
    ? `${realpathSync(path)}/`.replaceAll('\\', '/').startsWith(`${copy.replaceAll('\\', '/')}/`)
    : staysInside(copy, join(file, '..'));
}
