import { randomBytes } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { writeWhole } from '../support/files.ts';
import { localFolder } from '../support/local.ts';
import { withLock } from '../support/lock.ts';
import { Session } from './session.ts';

// Each ID ever issued is a file `.qa/findings/B-<n>.<time>.<key>` that names its session. Branches add different files,
// so they merge cleanly, and two files with one number show that both took it.

interface Claim {
  file: string;
  number: number;
  key: string;
}

const folderOf = (root: string): string => join(root, '.qa', 'findings');

/** Oldest first within a number. */
function claimsOf(root: string): Claim[] {
  const files = existsSync(folderOf(root)) ? readdirSync(folderOf(root)).sort() : [];
  return files.flatMap((file) => {
    const [, number, key] = /^B-(\d+)\.\d+\.(\w+)$/.exec(file) ?? [];
    return key ? [{ file, number: Number(number), key }] : [];
  });
}

const nextId = (root: string): string =>
  `B-${claimsOf(root).reduce((top, { number }) => Math.max(top, number), 0) + 1}`;

const locked = <T>(root: string, work: () => T): Promise<T> => withLock(join(localFolder(root), 'findings.lock'), work);

/** A random key, and an ID that no finding of this project has had. */
export const claimFindingId = ({ root, id: session }: Session): Promise<{ key: string; id: string }> =>
  locked(root, () => {
    const [key, id] = [randomBytes(6).toString('hex'), nextId(root)];
    writeWhole(join(folderOf(root), `${id}.${Date.now()}.${key}`), `${session}\n`);
    return { key, id };
  });

/** No ID up to `B-<number>` will be issued: another tool has used them. */
export const reserveFindingIds = (root: string, number: number): void =>
  writeWhole(join(folderOf(root), `B-${number}.0.imported`), '');

const laterTwins = (root: string): Claim[] =>
  claimsOf(root).filter(({ number, key }, index, all) => key !== 'imported' && all[index - 1]?.number === number);

/** After a merge of branches that took the same ID, gives the later finding a new one. Returns the sessions changed. */
export async function renumberFindings(root: string): Promise<Session[]> {
  if (laterTwins(root).length === 0) return [];
  return locked(root, () =>
    laterTwins(root).flatMap(({ file, key }) => {
      const path = join(folderOf(root), file);
      const session = new Session(root, readFileSync(path, 'utf8').trim());
      const id = nextId(root);
      const author = { transition: 'renumber', role: 'tool' } as const;
      if (session.exists) session.append(author, { type: 'finding-renumbered', data: { key, id } });
      renameSync(path, join(folderOf(root), file.replace(/^B-\d+/, id)));
      return session.exists ? [session] : [];
    }),
  );
}
