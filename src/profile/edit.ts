import { join } from 'node:path';
import { type Document, isCollection, isMap, isScalar, type Node, parseDocument, stringify } from 'yaml';
import { sameWord } from '../scenario/spelling.ts';
import { readText, writeWhole } from '../support/files.ts';
import { PROFILE_FILE, profileFile } from './file.ts';
import { parseProfile } from './parse.ts';

/** Every scalar is kept as its text, so that `007` is written back as it was. */
const AS_TYPED = { schema: 'failsafe' };

/** `value` goes to `path`; without one, the key is removed. */
export interface ProfileChange {
  path: string[];
  value?: unknown;
}

/** Changes the profile and keeps its comments. A change that would make it invalid is refused, and nothing is written. */
export function editProfile(root: string, changes: ProfileChange[]): void {
  const file = profileFile(root);
  const text = editedProfile(file ? readText(join(root, file), file) : '', changes, file);
  writeWhole(join(root, file ?? PROFILE_FILE), text);
}

/** The text that `editProfile` would write. */
export function editedProfile(before: string, changes: ProfileChange[], file = PROFILE_FILE): string {
  const document: Document = parseDocument(before, AS_TYPED);
  if (document.errors.length) parseProfile(before, file);
  for (const { path, value } of changes) {
    const keys = spelledAsIn(document, path);
    if (value !== undefined) set(document, keys, value);
    else if (document.hasIn(keys)) document.deleteIn(keys);
  }
  const text = document.toString({ lineWidth: 0 });
  parseProfile(text, `${file} (as it would become)`);
  return text;
}

function spelledAsIn(document: Document, path: string[]): string[] {
  const keys: string[] = [];
  for (const key of path) {
    const parent = document.getIn(keys, true);
    const present = isMap(parent) ? parent.items.map((pair) => String(pair.key)) : [];
    keys.push(sameWord(key, present) ?? key);
  }
  return keys;
}

function set(document: Document, keys: string[], value: unknown): void {
  const parents = keys.slice(0, -1);
  // A capability that was `none` becomes a map.
  if (parents.length && !isCollection(document.getIn(parents, true))) {
    set(document, parents, { [keys.at(-1) ?? '']: value });
    return;
  }
  const old = document.getIn(keys, true);
  const node = parseDocument(stringify(value), AS_TYPED).contents as Node;
  if (isScalar(old) || isCollection(old)) {
    node.commentBefore = old.commentBefore ?? (isScalar(node) ? undefined : old.comment);
    if (isScalar(node) || old.commentBefore) node.comment = old.comment;
  }
  if (isCollection(document.contents)) document.setIn(keys, node);
  else document.contents = document.createNode({ [keys[0] ?? '']: node });
}
