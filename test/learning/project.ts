import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { notesProject } from '../round/notes-app.ts';

export { GOAL, price, STORED, worded } from '../round/notes-app.ts';

export const OTHER_TASK = '# Discounts\n\n## Acceptance criteria\n\n- AC1: A promotion keeps the total at 96.\n';

/** The notes project, with a second task and a way to read its files. */
export async function project({ files = {}, ...options } = {}) {
  const space = await notesProject({ ...options, files: { 'other.md': OTHER_TASK, ...files } });
  return { ...space, read: (path) => readFileSync(join(space.dir, path), 'utf8') };
}
