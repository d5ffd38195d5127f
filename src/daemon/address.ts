import { lstatSync, mkdirSync, statSync } from 'node:fs';
import { connect, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { userHome } from '../support/paths.ts';

/** FNV-1a. It only names a file, and loading `node:crypto` would slow every live step. */
function shortHash(text: string): string {
  let hash = 0xcbf29ce484222325n;
  for (const byte of Buffer.from(text)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(36);
}

/** Where a project's daemon listens: in a folder that only this user can enter. */
export function addressOf(root: string): string {
  const name = shortHash(`${root}\0${userHome(process.env)}`);
  if (process.platform === 'win32') return `\\\\.\\pipe\\proofmark-${name}`;
  const user = process.getuid?.();
  // A socket's path has room for about 100 bytes.
  const folder = join(tmpdir().length > 60 ? '/tmp' : tmpdir(), `proofmark-${user}`);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const found = lstatSync(folder);
  if (found.uid !== user || found.mode & 0o077) throw new Error(`${folder} is open to other users; remove it`);
  return join(folder, `${name}.sock`);
}

/** Tells installations apart, so that a daemon never serves a client of another version. */
export const buildOf = (program: string): string => `${program}@${statSync(program).mtimeMs}`;

/** A connection, or nothing when no daemon listens there. */
export function reach(address: string): Promise<Socket | undefined> {
  return new Promise((resolve) => {
    const socket: Socket = connect(address, () => resolve(socket)).on('error', () => resolve(undefined));
  });
}
