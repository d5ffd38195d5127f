import { randomUUID } from 'node:crypto';
import { posix, resolve } from 'node:path';
import type { Project } from '../profile/project.ts';
import { viewsFolder } from '../report/folder.ts';
import { type Ledger, updateLedger } from '../report/ledger.ts';
import { text } from '../report/markdown.ts';
import { ViewWriter } from '../report/write.ts';
import { type Lesson, sameWords } from './lesson.ts';
import { readPassages } from './passages.ts';
import { slugOf } from './words.ts';

// The two tables beside the session folders that one round leaves for the next. People may add to both.

const environmentState = (project: Project): Ledger => ({
  file: posix.join(viewsFolder(project), 'environment-state.md'),
  opening:
    '# Environment state\n\nWhat the test environments hold now. A newer fact replaces the older one on its subject.',
  head: ['Subject', 'Fact', 'Date'],
});

const sideFindings = (project: Project): Ledger => ({
  file: posix.join(viewsFolder(project), 'side-findings.md'),
  opening: '# Side findings\n\nDefects that lay outside the task of the round that saw them.',
  head: ['Date', 'Finding', 'Seen in', 'Priority', 'Status'],
});

/** The round that writes a row. */
export interface Author {
  session: string;
  date: string;
}

function put(project: Project, ledger: Ledger, key: string, cells: string[], { session }: Author): void {
  const entry = { key, session, at: new Date().toISOString(), cells: cells.map(text) };
  updateLedger(new ViewWriter(project.root), ledger, [], [entry]);
}

export const noteEnvironment = (project: Project, subject: string, fact: string, author: Author): void =>
  put(project, environmentState(project), slugOf(subject), [subject, fact, author.date], author);

/** Oldest first. */
export function environmentFacts(project: Project): Lesson[] {
  const { file, opening } = environmentState(project);
  return readPassages(resolve(project.root, file), file)
    .filter((passage) => !opening.includes(passage.text))
    .map(({ cells, text }) => ({
      topic: '',
      rule: cells?.length === 3 ? `${cells[0]}: ${cells[1]} (${cells[2]})` : text,
      file,
    }))
    .reverse();
}

const SETTLED = /^(fixed|closed|done|resolved|withdrawn|исправлен|закрыт)/i;

/** Oldest first. */
export function openSideFindings(project: Project): Lesson[] {
  const { file } = sideFindings(project);
  return readPassages(resolve(project.root, file), file)
    .flatMap(({ cells }) => (cells?.[1] && !SETTLED.test(cells[4] ?? '') ? [{ topic: '', rule: cells[1], file }] : []))
    .reverse();
}

/** One that is open already in the same words is not listed twice. */
export function noteSideFinding(
  project: Project,
  finding: string,
  priority: string,
  task: string,
  author: Author,
): void {
  if (openSideFindings(project).some(({ rule }) => sameWords(rule, finding))) return;
  put(project, sideFindings(project), randomUUID().slice(0, 8), [author.date, finding, task, priority, 'open'], author);
}
