import { existsSync, lstatSync, readdirSync, readFileSync, realpathSync, rmdirSync, rmSync } from 'node:fs';
import { dirname, sep } from 'node:path';
import { readText, writeWhole } from '../../support/files.ts';
import { claudeLayout } from '../claude/layout.ts';
import { codexLayout } from '../codex/layout.ts';
import { geminiLayout } from '../gemini/layout.ts';
import { HARNESSES } from '../harness.ts';
import { opencodeLayout } from '../opencode/layout.ts';
import { generic } from './generic.ts';
import { type Layout, sharedSkills } from './layout.ts';
import type { Piece, Target } from './piece.ts';

export const INSTALLS = ['generic', ...HARNESSES] as const;
export type InstallName = (typeof INSTALLS)[number];

export const LAYOUTS: Record<InstallName, Layout> = {
  generic,
  claude: claudeLayout,
  codex: codexLayout,
  opencode: opencodeLayout,
  gemini: geminiLayout,
};

export interface Change {
  path: string;
  /** `kept` is a file of ours that someone has edited. */
  action: 'created' | 'updated' | 'removed' | 'unchanged' | 'kept';
  text?: string;
}

/** Settings behind a link are the user's own file elsewhere, so they are emptied and not removed. */
function emptied({ path, whole }: Piece): string | undefined {
  if (whole || !lstatSync(path).isSymbolicLink()) return undefined;
  return /\.jsonc?$/.test(path) ? '{}\n' : '';
}

function changeOf(piece: Piece, undo: boolean, force: boolean): Change {
  const { path } = piece;
  const before = existsSync(path) ? readText(path) : undefined;
  if (before !== undefined && !force && piece.edited?.(before)) return { path, action: 'kept' };
  const text = undo ? before && (piece.remove(before) ?? emptied(piece)) : piece.add(before);
  if (text === before) return { path, action: 'unchanged' };
  return { path, text, action: text === undefined ? 'removed' : before === undefined ? 'created' : 'updated' };
}

/** Told by the first of its files, so that no settings are read to find out. */
export function isInstalled(name: InstallName, target: Target): boolean {
  const [first] = LAYOUTS[name].pieces(target);
  return first !== undefined && changeOf(first, true, true).action !== 'unchanged';
}

/** What installing, or undoing it, would change. Whatever is refused is refused here, before anything is written. */
export function planInstall(name: InstallName, target: Target, { undo = false, force = false } = {}): Change[] {
  const layout = LAYOUTS[name];
  const needs = (other: InstallName): boolean =>
    other !== name && LAYOUTS[other].sharesSkills && isInstalled(other, target);
  const shared = layout.sharesSkills && !(undo && INSTALLS.some(needs)) ? sharedSkills(target) : [];
  return [...shared, ...layout.pieces(target)].map((piece) => changeOf(piece, undo, force));
}

/** Writes through a link, and keeps the file's line ends and byte order mark. */
function rewrite(path: string, text: string): void {
  const before = readFileSync(path, 'utf8');
  const mark = before.startsWith('\ufeff') ? '\ufeff' : '';
  writeWhole(realpathSync(path), mark + (before.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text));
}

function removeWithEmptyFolders(path: string, base: string): void {
  rmSync(path);
  for (let at = dirname(path); at.startsWith(base + sep) && readdirSync(at).length === 0; at = dirname(at)) {
    if (realpathSync(at) !== at) return;
    rmdirSync(at);
  }
}

export function applyChanges(changes: Change[], base: string): void {
  for (const { path, action, text = '' } of changes) {
    if (action === 'created') writeWhole(path, text);
    else if (action === 'updated') rewrite(path, text);
    else if (action === 'removed') removeWithEmptyFolders(path, base);
  }
}
