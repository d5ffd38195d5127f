import { createHash } from 'node:crypto';
import { existsSync, realpathSync } from 'node:fs';
import { parse, relative, resolve, sep } from 'node:path';
import type { Task } from '../model/task.ts';
import type { Project } from '../profile/project.ts';
import { QaError } from '../support/errors.ts';
import { readText } from '../support/files.ts';
import type { Env } from '../support/paths.ts';
import { clip, oneLine } from '../support/text.ts';

/** A command's context is one. */
export interface Caller {
  cwd: string;
  env: Env;
  signal?: AbortSignal;
}

const TASK_FILE = /\.(md|markdown|txt|feature|rst|adoc)$/i;

const looksLikePath = (text: string): boolean =>
  /\s/.test(text) ? /^[^\s]*[/\\][^\n]*$/.test(text) && TASK_FILE.test(text) : /[/\\]|\.[a-z]\w{0,7}$/i.test(text);

function titleOf(body: string): string {
  const lines = body.replace(/^---\n[\s\S]*?\n---\n/, '').split('\n');
  const first = lines.find((line) => /^# /.test(line)) ?? lines.find((line) => /[\p{L}\d]/u.test(line)) ?? '';
  return clip(oneLine(first.replace(/^\s*(#+|Feature:)\s*|\s#+\s*$|\*\*/g, '')), 120);
}

function taskOf(identity: string, body: string, place: string): Task {
  if (body.trim() === '') throw new QaError('empty-task', `${place} is empty.`, 'Describe what is to be tested.');
  return { identity, title: titleOf(body), body, fields: {}, comments: [], links: [] };
}

/** Reads a task from a file or from the text itself. A failed read throws; it never gives an empty task. */
export async function readTask(argument: string, project: Project, caller: Caller): Promise<Task> {
  const text = argument.trim();
  const path = resolve(caller.cwd, text);
  if (text !== '' && (looksLikePath(text) || existsSync(path))) {
    const body = readText(path, text);
    const inProject = relative(realpathSync(project.root), realpathSync(path)).replaceAll(sep, '/');
    return { ...taskOf(`file:${inProject}`, body, text), key: parse(path).name };
  }
  const hash = createHash('sha256').update(oneLine(text).normalize()).digest('hex').slice(0, 16);
  return taskOf(`text:${hash}`, text.replace(/\r\n?/g, '\n'), 'The task');
}
