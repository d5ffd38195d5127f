import { posix } from 'node:path';
import { escapePattern } from '../support/pattern.ts';
import { destination } from './markdown.ts';

/** Both are relative to the project's root, with forward slashes. */
export interface Move {
  from: string;
  to: string;
}

const SPELLINGS: ((path: string) => string)[] = [(path) => path, destination, encodeURI];
const NAME_PART = String.raw`[\p{L}\p{M}\p{N}_%-]`;
const INSIDE_NAME = new RegExp(`${NAME_PART}$`, 'u');
/** An address that names a commit shows the folder as it was then. */
const PERMALINK = /\/[0-9a-f]{40}\/\S*$/;
const RELATIVE_LINK = /((?<!\\)\]\(<?|^ {0,3}\[[^\]\n]+\]: +<?|\b(?:src|href)=["'])(\.\.\/[^\s)>"'#?]*)/gm;

const between = (from: string, to: string): string => posix.relative(`/${from}`, `/${to}`) || '.';

/** Each way in which a file may spell the name of a folder. */
export const spellingsOf = (move: Move): string[] => [
  ...new Set(SPELLINGS.map((spell) => spell(posix.basename(move.from)))),
];

export function decoded(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

/** Rewrites text for a set of folder moves. It adds and removes no line. */
export class LinkRewriter {
  private readonly byName = new Map<string, Move[]>();
  private readonly byFolder: Map<string, string>;
  private readonly names: RegExp;

  constructor(moves: Move[]) {
    this.byFolder = new Map(moves.map(({ from, to }) => [from, to]));
    for (const move of moves) {
      for (const name of spellingsOf(move)) this.byName.set(name, [...(this.byName.get(name) ?? []), move]);
    }
    const names = [...this.byName.keys()].map(escapePattern);
    this.names = new RegExp(String.raw`(?:${names.join('|')})(?!\.?${NAME_PART})`, 'gu');
  }

  /** Where a path is after the moves. */
  moved(path: string): string {
    for (let folder = path; folder !== posix.dirname(folder); folder = posix.dirname(folder)) {
      const to = this.byFolder.get(folder);
      if (to !== undefined) return to + path.slice(folder.length);
    }
    return path;
  }

  /** Links and mentions that point at a moved folder. `file` is the old path. Doing it twice changes nothing. */
  inward(file: string, text: string): string {
    let result = '';
    let done = 0;
    for (const { 0: name, index } of text.matchAll(this.names)) {
      const end = index + name.length;
      const found = this.respelled(file, name, text.slice(Math.max(done, index - 1000), end));
      if (!found) continue;
      result += text.slice(done, end - found.old.length) + found.fresh;
      done = end;
    }
    return result + text.slice(done);
  }

  /** Links that lead out of a Markdown file that changed its depth. Only those whose target exists are links. */
  outward(file: string, text: string, exists: (path: string) => boolean): string {
    const [oldFolder, newFolder] = [posix.dirname(file), posix.dirname(this.moved(file))];
    if (oldFolder === newFolder || !/\.(md|markdown|html)$/i.test(file)) return text;
    return text.replace(RELATIVE_LINK, (whole, opening: string, written: string) => {
      const target = this.moved(posix.join(oldFolder, decoded(written)));
      if (!exists(target) || posix.join(newFolder, decoded(written)) === target) return whole;
      return `${opening}${destination(between(newFolder, target))}${written.endsWith('/') ? '/' : ''}`;
    });
  }

  /** The path that `text` ends in, and what it becomes. */
  private respelled(file: string, name: string, text: string): { old: string; fresh: string } | undefined {
    if (PERMALINK.test(text)) return undefined;
    for (const { from, to } of this.byName.get(name) ?? []) {
      const forms = [
        { old: from, fresh: to, mayFollowSlash: true },
        { old: between(posix.dirname(file), from), fresh: between(posix.dirname(this.moved(file)), to) },
        { old: posix.basename(from), fresh: posix.basename(to) },
      ];
      for (const form of forms) {
        for (const spell of SPELLINGS) {
          const old = spell(form.old);
          if (!text.endsWith(old)) continue;
          const before = text.slice(0, -old.length).replace(/(?<![./])\.\/$/, '');
          if (INSIDE_NAME.test(before) || (before.endsWith('/') && !form.mayFollowSlash)) continue;
          return { old, fresh: spell(form.fresh) };
        }
      }
    }
    return undefined;
  }
}
