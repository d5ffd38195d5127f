import { QaError } from '../support/errors.ts';

const UNITS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };
const PIECE = /(\d+(?:\.\d+)?) *(ms|s|m|h|d) */gi;

/** Milliseconds of `500ms`, `2s`, `1m`, `1h30m` or `30d`. */
export function parseDuration(text: string): number {
  const pieces = [...text.matchAll(PIECE)];
  if (!pieces.length || text.replace(PIECE, '').trim()) {
    const remedy = /^\d+$/.test(text)
      ? `Give its unit: ${text}ms or ${text}s.`
      : 'Write a number and its unit, such as 500ms, 2s or 1m.';
    throw new QaError('bad-duration', `"${text}" is not a duration`, remedy);
  }
  return Math.round(
    pieces.reduce((sum, [, size, unit = '']) => sum + Number(size) * (UNITS[unit.toLowerCase()] ?? 0), 0),
  );
}
