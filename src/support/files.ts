import { mkdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { codeOf, messageOf, QaError } from './errors.ts';

/** Text as an editor saved it: UTF-8, or UTF-16 with its BOM. Line ends become `\n`. */
export function decodeText(bytes: Uint8Array, place: string): string {
  const mark = ((bytes[0] ?? 0) << 8) | (bytes[1] ?? 0);
  const encoding = mark === 0xfffe ? 'utf-16le' : mark === 0xfeff ? 'utf-16be' : 'utf-8';
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    if (!text.includes('\0')) return text.replace(/\r\n?/g, '\n');
  } catch {
    // Refused below, like text with NUL bytes.
  }
  throw new QaError('bad-encoding', `${place} is not UTF-8 text, nor UTF-16 with a BOM.`, 'Save it as UTF-8.');
}

/** Reads a file that a user wrote. `place` is how messages name it. */
export function readText(path: string, place: string = path): string {
  let bytes: Buffer;
  try {
    bytes = readFileSync(path);
  } catch (error) {
    const causes: Record<string, string> = { ENOENT: 'there is no such file', EISDIR: 'it is a folder, not a file' };
    const cause = causes[codeOf(error) ?? ''] ?? messageOf(error);
    throw new QaError('unreadable-file', `${place}: ${cause}.`, 'Check the path.');
  }
  return decodeText(bytes, place);
}

/** Replaces a file whole or not at all, and makes its folder. */
export function writeWhole(path: string, data: string | Buffer, mode?: number): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileAtomic.sync(path, data, mode === undefined ? {} : { mode });
}
