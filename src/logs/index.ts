import { setTimeout as sleep } from 'node:timers/promises';
import type { Access } from '../profile/connect.ts';
import type { Project } from '../profile/project.ts';
import type { LogSettings } from '../profile/sections/logs.ts';
import { parseDuration } from '../scenario/duration.ts';
import type { Caller } from '../support/caller.ts';
import { commandLogs } from './command.ts';
import { elasticsearch } from './elasticsearch.ts';
import { fileLogs } from './file.ts';
import { loki } from './loki.ts';
import type { LogSource } from './source.ts';

export function openLogs(settings: LogSettings, access: Access): LogSource {
  switch (settings.kind) {
    case 'file':
      return fileLogs(settings, access);
    case 'loki':
      return loki(settings, access);
    case 'elasticsearch':
    case 'opensearch':
      return elasticsearch(settings, access);
    case 'command':
      return commandLogs(settings, access);
  }
}

/**
 * Reads a trace's lines from the profile's source, unmasked. It waits for `delay` first, because the line with the
 * error is often the last to arrive, and once more if there is nothing. No lines is no proof that there were none.
 */
export function logReaderFor(
  project: Project,
  caller: Caller,
): ((query: { traceId: string; since: Date }) => Promise<string[]>) | undefined {
  const settings = project.profile.logs;
  if (settings === 'none') return undefined;
  return async ({ traceId, since }) => {
    const source = openLogs(settings, { project, caller });
    const read = async (): Promise<string[]> => {
      await sleep(parseDuration(settings.delay), undefined, { signal: caller.signal });
      return source.lines(traceId, since);
    };
    const lines = await read();
    return lines.length > 0 ? lines : read();
  };
}
