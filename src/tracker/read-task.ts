import { existsSync, realpathSync, statSync } from 'node:fs';
import { parse, relative, resolve, sep } from 'node:path';
import type { Task } from '../model/task.ts';
import type { Project } from '../profile/project.ts';
import type { Masker } from '../secrets/masker.ts';
import type { Caller } from '../support/caller.ts';
import { digest } from '../support/digest.ts';
import { QaError } from '../support/errors.ts';
import { readText } from '../support/files.ts';
import { clip, oneLine } from '../support/text.ts';
import { openTracker } from './open.ts';
import { KEY } from './refs.ts';

const TASK_FILE = /\.(md|markdown|txt|feature|rst|adoc)$/i;

const looksLikePath = (text: string): boolean =>
  /\s/.test(text) ? /^[^\s]*[/\\][^\n]*$/.test(text) && TASK_FILE.test(text) : /[/\\]|\.[a-z]\w{0,7}$/i.test(text);

/** It is masked here already, because it is cut, and because a session is named after it. */
function titleOf(body: string, masker: Masker): string {
  const lines = body.replace(/^---\n[\s\S]*?\n---\n/, '').split('\n');
  const first = lines.find((line) => /^# /.test(line)) ?? lines.find((line) => /[\p{L}\d]/u.test(line)) ?? '';
  return clip(masker.text(oneLine(first.replace(/^\s*(#+|Feature:)\s*|\s#+\s*$|\*\*/g, ''))), 120);
}

function taskOf(identity: string, body: string, place: string, masker: Masker): Task {
  if (body.trim() === '') throw new QaError('empty-task', `${place} is empty.`, 'Describe what is to be tested.');
  return { identity, title: titleOf(body, masker), body, fields: {}, comments: [], links: [] };
}

const isTrackerName = (text: string): boolean => KEY.test(text) || /^(https?:\/\/\S+|([\w./-]*#)?\d+)$/.test(text);

function fromTracker(text: string, project: Project, caller: Caller): Promise<Task> {
  if (project.profile.tracker === 'none') {
    throw new QaError(
      'no-tracker',
      `${text} looks like a task in a tracker, and the profile names none.`,
      'Add `tracker` to .qa/profile.yaml, or give the task as a file or as text.',
    );
  }
  const tracker = openTracker(project, caller);
  const ref = tracker.locate(text);
  if (ref) return tracker.read(ref);
  throw new QaError(
    'foreign-task',
    `${text} names no task of the profile's tracker (${project.profile.tracker.kind}).`,
    'Give the URL of a task there, or give the task as a file or as text.',
  );
}

const isFile = (path: string): boolean => existsSync(path) && statSync(path).isFile();

/** A one-line request such as "test ticket.md on staging" points at a task; taken as one, it would hide the real one. */
function refusePointer(text: string, project: Project, caller: Caller & { cwd: string }): void {
  if (text.includes('\n')) return;
  const words = text.split(/\s+/).map((word) => word.replace(/^[@"'`(]+|["'`).,:;!?]+$/g, ''));
  const inTracker = (word: string): boolean =>
    project.profile.tracker !== 'none' && openTracker(project, caller).locate(word) !== undefined;
  const named = words.find((word, at) =>
    TASK_FILE.test(word)
      ? isFile(resolve(caller.cwd, word))
      : (/^https?:/.test(word) || (at === 0 && /\D/.test(word) && isTrackerName(word))) && inTracker(word),
  );
  if (!named) return;
  throw new QaError(
    'task-in-words',
    `The task names ${named} among other words, so it is not clear which of the two is the task.`,
    `Repeat the command with ${named} alone as its TASK. If the words are the task, put them in a file.`,
  );
}

/** Reads a task from the tracker, a file or the text itself. A failed read throws; it never gives an empty task. */
export async function readTask(
  argument: string,
  project: Project,
  caller: Caller & { cwd: string; masker: Masker },
): Promise<Task> {
  const text = argument.trim();
  const path = resolve(caller.cwd, text);
  if (!isFile(path)) {
    if (isTrackerName(text)) return fromTracker(text, project, caller);
    refusePointer(text, project, caller);
  }
  if (isFile(path) || looksLikePath(text)) {
    const body = readText(path, text);
    const inProject = relative(realpathSync(project.root), realpathSync(path)).replaceAll(sep, '/');
    return { ...taskOf(`file:${inProject}`, body, text, caller.masker), key: parse(path).name };
  }
  const hash = digest(oneLine(text).normalize(), 16);
  return taskOf(`text:${hash}`, text.replace(/\r\n?/g, '\n'), 'The task', caller.masker);
}
