import { join } from 'node:path';
import { stringify } from 'yaml';
import type { Quirk } from '../model/quirk.ts';
import { QUIRKS, readQuirks, subjectOf } from '../profile/quirks.ts';
import { appendLines, readLines, writeLines } from './lines-file.ts';

const OPENING = ['# What the runner does differently in this project. Remove a line when its cause is gone.'];

/** A quirk as one line of YAML. */
export const quirkLine = ({ kind, why, date, ...rest }: Partial<Quirk>): string =>
  stringify(
    { kind, ...rest, why, date: date || undefined },
    { collectionStyle: 'flow', lineWidth: 0, defaultStringType: 'QUOTE_SINGLE', defaultKeyType: 'PLAIN' },
  ).trim();

/** It replaces an earlier one on its subject. */
export function addQuirk(root: string, quirk: Quirk): void {
  const path = join(root, QUIRKS);
  const known = readQuirks(root);
  const lineOf = (one: Quirk): string => `- ${quirkLine(one)}`;
  const replaced = known.filter((one) => subjectOf(one) === subjectOf(quirk)).map(lineOf);
  const lines = readLines(path);
  const first = lines.find((line) => /^\s*[^\s#]/.test(line) && line !== '---');
  // A line cannot be added to a list in brackets or an indented one, so that is written anew.
  const kept =
    first && !first.startsWith('- ') ? [...lines.filter((line) => line.startsWith('#')), ...known.map(lineOf)] : lines;
  if (lines.length)
    writeLines(
      path,
      kept.filter((line) => !replaced.includes(line)),
    );
  appendLines(path, OPENING, [lineOf(quirk)]);
}
