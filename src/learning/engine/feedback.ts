import { join } from 'node:path';
import { row, tableHead, text } from '../../report/markdown.ts';
import { packageVersion } from '../../support/package.ts';
import { CATALOGS, type Lesson, twinOf } from '../lesson.ts';
import { appendLines, readLines, writeLines } from '../lines-file.ts';
import { readPassages } from '../passages.ts';
import { catalogsIn } from './catalogs.ts';

// Engine lessons that wait for a release. Open rows stand last, so that adding one is adding a line.

export const FEEDBACK = '.qa/feedback.md';
const HEAD = ['Observation', 'Rule', 'Catalog', 'Version'];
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

export function openFeedback(root: string): FeedbackRow[] {
  return readPassages(join(root, FEEDBACK), FEEDBACK).flatMap(({ headings, cells, lines }) => {
    const [precedent, rule, name] = cells ?? [];
    if (!cells || !rule || headings.includes('Closed')) return [];
    const catalog = CATALOGS.find((known) => known === name) ?? 'executing';
    return [{ topic: '', rule, precedent, catalog, file: FEEDBACK, cells, line: lines[0] }];
  });
}

export function addFeedback(root: string, { precedent = '', rule, catalog = 'executing' }: Omit<Lesson, 'file' | 'topic'>): string {
  appendLines(join(root, FEEDBACK), OPENING, [row([precedent, rule, catalog, packageVersion()].map(text))]);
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
  if (!lines.includes('## Closed')) lines.push('', '## Closed', '', ...tableHead([...HEAD, 'Arrived in']).split('\n'));
  const rule = lines.findIndex((line, at) => at > lines.indexOf('## Closed') && /^\|\s*:?-/.test(line));
  const rows = arrived.map(({ cells }) => row([...HEAD.map((_, at) => cells[at] ?? ''), packageVersion()].map(text)));
  writeLines(path, lines.toSpliced(rule + 1, 0, ...rows));
  return arrived.map(({ rule }) => rule);
}
