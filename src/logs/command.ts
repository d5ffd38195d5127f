import { callProgram } from '../profile/call-program.ts';
import type { Access } from '../profile/connect.ts';
import type { LogSettings } from '../profile/sections/logs.ts';
import { type LogSource, SKEW_MS } from './source.ts';
import { tracedLines } from './traced-lines.ts';

/** Any command that prints a log. Both streams count, since `docker logs` keeps the container's stderr apart. */
export function commandLogs(settings: LogSettings<'command'>, access: Access): LogSource {
  const printed = async (traceId: string, since: Date): Promise<string[]> => {
    const env = { QA_TRACE_ID: traceId, QA_SINCE: new Date(since.getTime() - SKEW_MS).toISOString() };
    const { stdout, stderr } = await callProgram('logs', settings, access, { env });
    return [stdout, stderr];
  };
  return {
    lines: async (traceId, since) => (await printed(traceId, since)).flatMap((log) => tracedLines(log, traceId)),
    alive: async (since) => (await printed('', since)).some((log) => log.trim() !== ''),
  };
}
