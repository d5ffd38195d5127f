import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { readText, writeWhole } from '../support/files.ts';

/** The lines of a file, without the empty ones at its end. None if it is not there. */
export const readLines = (path: string): string[] => (existsSync(path) ? readText(path).trimEnd().split('\n') : []);

export const writeLines = (path: string, lines: string[]): void => writeWhole(path, `${lines.join('\n')}\n`);

/** Adds lines to a file that rounds on several branches add to. Git is told to keep both sides when it merges them. */
export function appendLines(path: string, opening: string[], lines: string[]): void {
  const attributes = join(dirname(path), '.gitattributes');
  const rule = `/${basename(path)} merge=union`;
  if (!readLines(attributes).includes(rule)) writeLines(attributes, [...readLines(attributes), rule]);
  writeLines(path, [...(existsSync(path) ? readLines(path) : opening), ...lines]);
}
