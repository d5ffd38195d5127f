import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { editProfile } from '../../profile/edit.ts';
import { PROFILE_FILE, profileFile } from '../../profile/file.ts';
import type { Project } from '../../profile/project.ts';
import { QUIRKS, subjectOf } from '../../profile/quirks.ts';
import type { Masker } from '../../secrets/masker.ts';
import { scanText, secretLines } from '../../secrets/scan.ts';
import { reserveFindingIds } from '../../session/finding-ids.ts';
import { readText, writeWhole } from '../../support/files.ts';
import { addFeedback } from '../engine/feedback.ts';
import { findIdentifiers } from '../engine/identifiers.ts';
import { engineLessonsOf } from '../learn.ts';
import { sameWords } from '../lesson.ts';
import { addProjectLesson, projectLessonsOf } from '../notes.ts';
import { addQuirk } from '../quirks.ts';
import type { Found } from './found.ts';

// What the project has already always stands, so a second import adds only what is new.

export interface Imported {
  /** One line for each thing that was written. */
  done: string[];
  todo: string[];
}

function applySettings({ root }: Project, { settings }: Found, result: Imported): void {
  const file = profileFile(root);
  const written = file ? parse(readText(join(root, file), file)) : {};
  const fresh = settings.filter(({ path, value }) => {
    const current = path.reduce((node, key) => node?.[key], written);
    if (current !== undefined && current !== value) {
      result.todo.push(`${path.join('.')} stays as the profile has it; the import would set ${value}.`);
    }
    return current === undefined;
  });
  if (fresh.length === 0) return;
  editProfile(root, fresh);
  result.done.push(`${file ?? PROFILE_FILE}: ${fresh.map(({ path }) => path.join('.')).join(', ')}`);
}

async function applyLessons(project: Project, { lessons }: Found, masker: Masker, result: Imported): Promise<void> {
  const known = [...projectLessonsOf(project), ...engineLessonsOf(project)].map(({ rule }) => rule);
  for (const { rule, precedent, from, catalog } of lessons) {
    if (known.some((other) => sameWords(other, rule))) continue;
    known.push(rule);
    const found = await findIdentifiers(`${precedent}\n${rule}`, [], masker);
    if (found.some(({ kind }) => kind === 'secret')) {
      result.todo.push(`${from}: a rule holds a secret, and was not copied.`);
      continue;
    }
    const forEngine = catalog && found.length === 0;
    const file = forEngine
      ? addFeedback(project.root, { rule, precedent, catalog })
      : addProjectLesson(project, rule, precedent);
    result.done.push(`${file}: ${rule}`);
  }
}

async function applyFiles({ root }: Project, { files }: Found, masker: Masker, result: Imported): Promise<void> {
  for (const { path, content, from } of files) {
    const secret = await secretLines(content, path, masker);
    const clean = content
      .split('\n')
      .map((line, at) => (secret.has(at + 1) ? '(a line with a secret was left out)' : line))
      .join('\n');
    if (secret.size) result.todo.push(`${from} holds a secret, which ${path} leaves out. Move it to the secrets file.`);
    if (!existsSync(join(root, path))) {
      writeWhole(join(root, path), clean);
      result.done.push(path);
    } else if (readText(join(root, path), path) !== clean)
      result.todo.push(`${path} differs from ${from}, and stays as it is.`);
  }
}

export async function applyImport(project: Project, found: Found, masker: Masker): Promise<Imported> {
  const { root } = project;
  const result: Imported = { done: [], todo: [...found.todo] };
  const subjects = project.quirks.map(subjectOf);
  applySettings(project, found, result);
  for (const quirk of found.quirks.filter((one) => !subjects.includes(subjectOf(one)))) {
    if ((await scanText(quirk.why, QUIRKS, masker)).length) {
      result.todo.push(`The ${quirk.kind} entry of ${quirk.date} holds a secret, and was not copied.`);
      continue;
    }
    addQuirk(root, quirk);
    result.done.push(`${QUIRKS}: ${subjectOf(quirk)}`);
  }
  await applyLessons(project, found, masker, result);
  await applyFiles(project, found, masker, result);
  if (found.lastFinding > 0) reserveFindingIds(root, found.lastFinding);
  return result;
}
