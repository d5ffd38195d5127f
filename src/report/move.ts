import { isUtf8 } from 'node:buffer';
import { existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, renameSync, rmdirSync, rmSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { writeWhole } from '../support/files.ts';
import { LOCAL, localFolder } from '../support/local.ts';
import { LinkRewriter, type Move, spellingsOf } from './links.ts';
import { withViews } from './lock.ts';
import { filesBelow, filesMentioning } from './mentions.ts';
import { digest, readSeal, resealed } from './seal.ts';
import { asideName } from './write.ts';

/** Written before anything moves and removed after the last link, so that any later run can finish the job. */
interface Intent {
  moves: Move[];
  /** The files to rewrite, by their old path, each with the hash that it had. */
  files: Record<string, string>;
}

export interface Moved {
  moves: Move[];
  /** The files whose links were rewritten, where they are now. */
  rewritten: string[];
}

const INTENT = `${LOCAL}/move.json`;
const LARGEST_TEXT = 32 * 2 ** 20;

/** Moves folders, and rewrites the links to them across the project. It first finishes a move that was cut short. */
export const moveFolders = (root: string, moves: Move[]): Promise<Moved> => withViews(root, () => move(root, moves));

/** `moveFolders` for a caller that is inside `withViews`. Files that match `unsearched` may keep their links. */
export function move(root: string, wanted: Move[], unsearched: string[] = []): Moved {
  const earlier = carryOut(root);
  const moves = wanted.filter(({ from, to }) => from !== to && existsSync(join(root, from)));
  if (!moves.length) return earlier;
  const candidates = [
    ...filesMentioning(root, moves.flatMap(spellingsOf), posix.dirname(moves[0]?.from ?? '.'), unsearched),
    ...moves.flatMap(({ from }) => filesBelow(root, from)),
  ];
  const links = new LinkRewriter(moves);
  const files: Intent['files'] = {};
  for (const file of new Set(candidates)) {
    const found = readable(join(root, file));
    if (!found) continue;
    const changes = links.outward(file, links.inward(file, found.text), () => true) !== found.text;
    if (changes) files[file] = digest(found.text);
  }
  localFolder(root);
  writeWhole(join(root, INTENT), JSON.stringify({ moves, files } satisfies Intent));
  const now = carryOut(root);
  return { moves: [...earlier.moves, ...moves], rewritten: [...new Set([...earlier.rewritten, ...now.rewritten])] };
}

function carryOut(root: string): Moved {
  if (!existsSync(join(root, INTENT))) return { moves: [], rewritten: [] };
  const { moves, files }: Intent = JSON.parse(readFileSync(join(root, INTENT), 'utf8'));
  for (const { from, to } of moves) if (existsSync(join(root, from))) relocate(join(root, from), join(root, to));
  const links = new LinkRewriter(moves);
  const rewritten: string[] = [];
  for (const [file, hash] of Object.entries(files)) {
    const path = join(root, links.moved(file));
    const found = readable(path);
    if (!found) continue;
    // Links that lead outward cannot be rewritten twice; a changed hash says that they already were.
    const fresh = digest(found.text) === hash;
    const start = fresh ? links.outward(file, found.text, (target) => existsSync(join(root, target))) : found.text;
    const text = resealed(found.text, links.inward(file, start));
    if (text === found.text) continue;
    replace(root, path, Buffer.from(text, found.encoding));
    rewritten.push(links.moved(file));
  }
  rmSync(join(root, INTENT));
  return { moves, rewritten };
}

/** Text in an older encoding is read byte for byte, so that all but the link stays as it was. */
function readable(path: string): { text: string; encoding: BufferEncoding } | undefined {
  const stat = lstatSync(path, { throwIfNoEntry: false });
  if (!stat?.isFile() || stat.size > LARGEST_TEXT) return undefined;
  const bytes = readFileSync(path);
  const encoding = isUtf8(bytes) ? 'utf8' : 'latin1';
  return bytes.includes(0) ? undefined : { text: bytes.toString(encoding), encoding };
}

/** The new text is prepared out of sight, so that a kill leaves nothing half-written among the user's files. */
function replace(root: string, path: string, bytes: Buffer): void {
  const prepared = join(localFolder(root), 'rewritten');
  writeWhole(prepared, bytes, lstatSync(path).mode & 0o777);
  try {
    renameSync(prepared, path);
  } catch {
    // It lies on another file system.
    writeWhole(path, bytes);
  }
}

/** Where the target exists, as after a git merge, the two folders are joined and no file of either is lost. */
function relocate(from: string, to: string): void {
  mkdirSync(dirname(to), { recursive: true });
  if (!existsSync(to)) {
    renameSync(from, to);
  } else if (lstatSync(from).isDirectory()) {
    for (const name of readdirSync(from)) relocate(join(from, name), join(to, name));
    rmdirSync(from);
  } else {
    const bytes = readFileSync(from);
    if (bytes.equals(readFileSync(to)) || readSeal(bytes.toString())?.intact) rmSync(from);
    else renameSync(from, asideName(to, bytes));
  }
}
