import { digest as hexDigest } from '../support/digest.ts';

// A rendered file, and each rendered row of a shared table, ends in a comment that holds its own hash. So a hand edit
// shows in any clone, with no list of hashes that two branches would fight over.

export interface Seal {
  /** Whose text it is: a session, or a row's key. */
  owner: string;
  /** Stands for what it was rendered from. */
  basis: string;
  /** Nobody has changed the text since. */
  intact: boolean;
}

const SEAL = /<!-- qa (\S+) (\S+) ([0-9a-f]{12}) -->/g;

export const digest = (data: string | Buffer): string => hexDigest(data, 12);

/** Text as git or an editor may hand it back: other line ends and a BOM are no edit. */
export const normalised = (text: string): string =>
  text
    .replace(/^\ufeff/, '')
    .replaceAll('\r\n', '\n')
    .trimEnd();

function lastSeal(
  text: string,
): { owner: string; basis: string; hash: string; before: string; after: string } | undefined {
  const found = [...text.matchAll(SEAL)].at(-1);
  if (!found) return undefined;
  const [whole, owner = '', basis = '', hash = ''] = found;
  return { owner, basis, hash, before: text.slice(0, found.index), after: text.slice(found.index + whole.length) };
}

/** `before` and `after` with the seal between them. */
export const sealed = (before: string, owner: string, basis: string, after: string): string =>
  `${before}<!-- qa ${owner} ${basis} ${digest(normalised(before + after))} -->${after}`;

export function readSeal(text: string): Seal | undefined {
  const seal = lastSeal(text);
  if (!seal) return undefined;
  return { owner: seal.owner, basis: seal.basis, intact: digest(normalised(seal.before + seal.after)) === seal.hash };
}

export const unsealed = (text: string): string => normalised(text.replace(SEAL, ''));

/** Git joined two renderings: it kept the seals of both, or left its conflict markers. */
export const isMerged = (text: string): boolean =>
  (text.match(/^<!-- qa \S+ \S+ [0-9a-f]{12} -->\r?$/gm) ?? []).length > 1;

function carried(original: string, changed: string): string | undefined {
  const seal = readSeal(original)?.intact && lastSeal(changed);
  return seal ? sealed(seal.before, seal.owner, seal.basis, seal.after) : undefined;
}

/** The tool's own change to a file, line for line: what was intact stays so, and a hand edit stays one. */
export function resealed(original: string, changed: string): string {
  if (!original.includes('<!-- qa ')) return changed;
  const lines = original.split('\n');
  const byRow = (line: string, at: number): string =>
    line === lines[at] ? line : (carried(lines[at] ?? '', line) ?? line);
  return carried(original, changed) ?? changed.split('\n').map(byRow).join('\n');
}
