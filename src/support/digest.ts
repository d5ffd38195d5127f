import { createHash } from 'node:crypto';

/** The first `length` hex digits of the SHA-256 of a text. */
export const digest = (text: string, length: number): string =>
  createHash('sha256').update(text).digest('hex').slice(0, length);
