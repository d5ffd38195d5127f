import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import type { RoleName } from './harness.ts';
import type { Row } from './launcher.ts';

/** One line of JSON. A line that is torn, or is no object, is nothing. */
export function rowOf(line: string): Row | undefined {
  try {
    const value = JSON.parse(line);
    return typeof value === 'object' && value !== null ? value : undefined;
  } catch {
    return undefined;
  }
}

export const rowsOf = (path: string): Row[] =>
  readFileSync(path, 'utf8')
    .split('\n')
    .flatMap((line) => rowOf(line) ?? []);

/** The JSONL files below a folder that were written to at or after a time. */
export function transcriptsIn(folder: string, since: number): string[] {
  if (!existsSync(folder)) return [];
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name));
  // Some file systems round a time down, by up to two seconds.
  return paths.filter((path) => path.endsWith('.jsonl') && statSync(path).mtimeMs >= since - 2000).sort();
}

export const isWithin = (path: unknown, root: string): boolean => `${path}${sep}`.startsWith(root + sep);

/** How the prompt of a fresh process begins, so that its transcript tells its role. */
export const roleLine = (role: RoleName): string => `You are Proofmark's ${role}, started unattended.`;

export const roleIn = (prompts: unknown): string | undefined =>
  /You are Proofmark's ([\w-]+), started unattended/.exec(JSON.stringify(prompts) ?? '')?.[1];
