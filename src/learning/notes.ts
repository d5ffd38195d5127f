import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, join, posix, resolve, sep } from 'node:path';
import type { Project } from '../profile/project.ts';
import { text } from '../report/markdown.ts';
import type { Lesson } from './lesson.ts';
import { appendLines, readLines, writeLines } from './lines-file.ts';
import { type Passage, readPassages } from './passages.ts';
import { slugOf } from './words.ts';

// The project's own Markdown: its notes for agents, and the knowledge base. People edit both.

export const NOTES = '.qa/notes';
export const PROJECT_LESSONS = `${NOTES}/lessons.md`;

export interface Note extends Lesson {
  lines: Passage['lines'];
}

export const knowledgeFolder = ({ profile }: Project): string =>
  profile.knowledge === 'none' ? posix.join(posix.dirname(profile.sessions), 'knowledge') : profile.knowledge;

/** The Markdown files at any depth, named as the folder is. */
export function markdownIn(root: string, folder: string): string[] {
  const path = resolve(root, folder);
  if (!existsSync(path)) return [];
  if (folder.endsWith('.md')) return [folder];
  return readdirSync(path, { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.md$/i.test(name) && statSync(join(path, name), { throwIfNoEntry: false })?.isFile())
    .sort()
    .map((name) => posix.join(folder, ...name.split(sep)));
}

function notesIn(root: string, file: string): Note[] {
  return readPassages(resolve(root, file), file).map(({ headings, text: rule, precedent, lines }) => ({
    topic: headings.join(', ') || basename(file, '.md'),
    rule,
    file,
    precedent,
    lines,
  }));
}

/** What is true of the product. */
export const knowledgeOf = (project: Project): Note[] =>
  markdownIn(project.root, knowledgeFolder(project)).flatMap((file) => notesIn(project.root, file));

/** What is true of testing in this project. */
export const projectLessonsOf = ({ root }: Project): Note[] =>
  notesIn(root, PROJECT_LESSONS).map((note) => ({ ...note, topic: '' }));

/** The other notes, each as the summary at its top. */
export const noteSummariesOf = ({ root }: Project): Note[] =>
  markdownIn(root, NOTES)
    .filter((file) => file !== PROJECT_LESSONS)
    .flatMap((file) => notesIn(root, file).slice(0, 1));

const itemOf = (rule: string, precedent: string): string[] => [`- ${text(rule)}`, `  - Precedent: ${text(precedent)}`];

/** Gives the file that it went into. */
export function addKnowledge(project: Project, topic: string, rule: string, precedent: string): string {
  const folder = knowledgeFolder(project);
  const file = folder.endsWith('.md') ? folder : posix.join(folder, `${slugOf(topic)}.md`);
  appendLines(resolve(project.root, file), [`# ${text(topic)}`, ''], itemOf(rule, precedent));
  return file;
}

export function addProjectLesson({ root }: Project, rule: string, precedent: string): string {
  appendLines(resolve(root, PROJECT_LESSONS), ['# Lessons of this project', ''], itemOf(rule, precedent));
  return PROJECT_LESSONS;
}

export function removeNote({ root }: Project, { file, lines: [first, last] }: Note): void {
  const path = resolve(root, file);
  writeLines(path, readLines(path).toSpliced(first - 1, last - first + 1));
}
