import { parseDuration } from '../scenario/duration.ts';
import { runProgram } from '../support/run-program.ts';
import { ServiceError } from '../support/service/error.ts';
import type { Access } from './connect.ts';

/** Runs the command that stands in for a service. Data reaches it on stdin and in variables, never in its line. */
export async function callProgram(
  section: string,
  settings: { command: string | string[]; timeout: string },
  { project, caller }: Access,
  { stdin, env }: { stdin?: string; env?: Record<string, string> },
): Promise<{ stdout: string; stderr: string }> {
  const result = await runProgram(settings.command, {
    cwd: project.root,
    env: { ...caller.env, ...env },
    stdin,
    timeoutMs: parseDuration(settings.timeout),
    signal: caller.signal,
  });
  if (result.exit === 0) return result;
  const ending = result.timedOut ? `did not end within ${settings.timeout}` : `exited with ${result.exit}`;
  const said = result.stderr.trim().split('\n').slice(-5).join('\n');
  const message = `The ${section} command ${ending}${said ? `: ${said}` : '.'}`;
  const failure = result.exit === null ? 'unavailable' : 'rejected';
  throw new ServiceError(failure, message, `Check \`${section}.command\` in .qa/profile.yaml.`, true);
}
