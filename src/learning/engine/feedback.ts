import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { row, tableHead, text } from '../../report/markdown.ts';
import { packageVersion } from '../../support/package.ts';
import { CATALOGS, type Lesson, twinOf } from '../lesson.ts';
import { appendLines, readLines, writeLines } from '../lines-file.ts';
import { type Passage, readPassages } from '../passages.ts';
import { catalogsIn } from './catalogs.ts';

// Engine lessons that wait for a release. Open rows stand last, so that adding one is adding a line.

export const FEEDBACK = '.qa/feedback.md';
export const HEAD = ['Observation', 'Rule', 'Catalog', 'Version'];
const OPENING = [
  '# Feedback for the engine',
  '',
  'Lessons that are true in any project. Open rows apply here until a release has them.',
  '',
  '## Closed',
  '',
  tableHead([...HEAD, 'Arrived in']),
  '',
  '## Open',
  '',
  tableHead(HEAD),
];

export interface FeedbackRow extends Lesson {
  cells: string[];
  line: number;
}

/** A closed row names its release in a fifth column, whatever its heading is called. */
export const isClosed = ({ headings, cells = [] }: Passage): boolean =>
  Boolean(cells[4]) || /^closed\b/i.test(headings.at(-1) ?? '');

export function openFeedback(root: string): FeedbackRow[] {
  return readPassages(join(root, FEEDBACK), FEEDBACK).flatMap((passage) => {
    const { cells, lines } = passage;
    const [precedent, rule, name] = cells ?? [];
    if (!cells || !rule || isClosed(passage)) return [];
    const catalog = CATALOGS.find((known) => known === name?.toLowerCase()) ?? 'executing';
    return [{ topic: '', rule, precedent, catalog, file: FEEDBACK, cells, line: lines[0] }];
  });
}

export function addFeedback(
  root: string,
  { precedent = '', rule, catalog = 'executing' }: Omit<Lesson, 'file' | 'topic'>,
): string {
  const path = join(root, FEEDBACK);
  const lines = readLines(path);
  // A person may have left something else at the end of the file, where a new row would never be read.
  const fits =
    !existsSync(path) ||
    lines.at(-1) === tableHead(HEAD).split('\n')[1] ||
    openFeedback(root).at(-1)?.line === lines.length;
  appendLines(path, OPENING, [
    ...(fits ? [] : ['', '## Open', '', tableHead(HEAD)]),
    row([precedent, rule, catalog, packageVersion()].map(text)),
  ]);
  return FEEDBACK;
}

/** Moves to "Closed" each row that an earlier version left and the installed one has. Gives their rules. */
export function closeReleased(root: string): string[] {
  const earlier = openFeedback(root).filter(({ cells }) => cells[3] !== packageVersion());
  const catalogs = earlier.length ? catalogsIn() : [];
  const arrived = earlier.filter(({ rule }) => twinOf(rule, catalogs));
  if (arrived.length === 0) return [];
  const path = join(root, FEEDBACK);
  const lines = readLines(path).filter((_, at) => !arrived.some(({ line }) => line === at + 1));
  const closedAt = (): number => lines.findIndex((line) => /^ *#+ +closed\b/i.test(line));
  if (closedAt() < 0) lines.push('', '## Closed', '', ...tableHead([...HEAD, 'Arrived in']).split('\n'));
  const heading = closedAt();
  const rule = lines.findIndex((line, at) => at > heading && /^ *\|\s*:?-/.test(line));
  const rows = arrived.map(({ cells }) => row([...HEAD.map((_, at) => cells[at] ?? ''), packageVersion()].map(text)));
  writeLines(path, lines.toSpliced(rule + 1, 0, ...rows));
  return arrived.map(({ rule }) => rule);
}
