import { relative, resolve, sep } from 'node:path';
import { readText } from '../../support/files.ts';
import type { Context } from '../command.ts';

/** The text behind `-` or a path, and its name below the project's root. Files that it names are relative to that. */
export async function textInput(file: string, root: string, context: Context): Promise<{ text: string; name: string }> {
  const path = resolve(context.cwd, file === '-' ? 'stdin' : file);
  const text = file === '-' ? await context.stdin() : readText(path, file);
  return { text, name: relative(root, path).replaceAll(sep, '/') };
}
