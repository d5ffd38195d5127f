import { createHash } from 'node:crypto';

/** The first `length` hex digits of the SHA-256 of a text or of bytes. */
export const digest = (data: string | Buffer, length: number): string =>
  createHash('sha256').update(data).digest('hex').slice(0, length);
