import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { nearest } from './paths.ts';

/** A path inside the installed package. */
export const packagePath = (...parts: string[]): string =>
  join(nearest(import.meta.dirname, 'package.json') ?? import.meta.dirname, ...parts);

export const packageVersion = (): string => JSON.parse(readFileSync(packagePath('package.json'), 'utf8')).version;
