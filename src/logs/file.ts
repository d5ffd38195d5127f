import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import type { Access } from '../profile/connect.ts';
import type { LogSettings } from '../profile/sections/logs.ts';
import { codeOf, messageOf, QaError } from '../support/errors.ts';
import type { LogSource } from './source.ts';
import { tracedLines } from './traced-lines.ts';

/** A scenario's lines are at the end of a file, however large it has grown. */
const TAIL_BYTES = 32 * 1024 * 1024;

export function fileLogs(settings: LogSettings<'file'>, { project }: Access): LogSource {
  const tailOf = async (name: string): Promise<string> => {
    const path = resolve(project.root, name);
    try {
      return await text(createReadStream(path, { start: Math.max(0, (await stat(path)).size - TAIL_BYTES) }));
    } catch (error) {
      const cause = codeOf(error) === 'ENOENT' ? 'there is no such file' : messageOf(error);
      throw new QaError('unreadable-log', `${name}: ${cause}.`, 'Check `logs.path` in .qa/profile.yaml.');
    }
  };
  const tails = (): Promise<string[]> => Promise.all([settings.path].flat().map(tailOf));
  return {
    lines: async (traceId) => (await tails()).flatMap((tail) => tracedLines(tail, traceId)),
    alive: async () => (await tails()).some((tail) => tail.trim() !== ''),
  };
}
