import { spawn } from 'node:child_process';
import { codeOf, messageOf, QaError } from './errors.ts';
import type { Env } from './paths.ts';

export interface ProgramOptions {
  cwd: string;
  env: Env;
  stdin?: string;
  timeoutMs?: number;
  signal?: AbortSignal;
}

export interface ProgramResult {
  /** Null when it was killed. */
  exit: number | null;
  stdout: string;
  stderr: string;
  timedOut: boolean;
}

const POSIX = process.platform !== 'win32';

/** One word of a shell command, whatever it holds. */
export const shellWord = (word: string): string =>
  /^[\w./:=@+-]+$/.test(word) ? word : POSIX ? `'${word.replaceAll("'", "'\\''")}'` : `"${word.replaceAll('"', '""')}"`;

/**
 * Runs a program to its end: a list as it is, a string through the shell. A timeout or an abort ends what it started
 * too. A program that cannot be started is a `QaError`.
 */
export function runProgram(command: string | string[], options: ProgramOptions): Promise<ProgramResult> {
  const { cwd, env, stdin = '', timeoutMs, signal } = options;
  const [program = '', ...args] = typeof command === 'string' ? [command] : command;
  const child = spawn(program, args, {
    cwd,
    env,
    shell: typeof command === 'string',
    detached: POSIX,
    windowsHide: true,
  });
  const result: ProgramResult = { exit: null, stdout: '', stderr: '', timedOut: false };
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream].setEncoding('utf8').on('data', (text: string) => {
      result[stream] += text;
    });
  }
  child.stdin.on('error', () => undefined).end(stdin);

  const kill = (): void => {
    try {
      if (child.pid !== undefined) process.kill(POSIX ? -child.pid : child.pid, 'SIGKILL');
    } catch {
      // It has ended already.
    }
  };
  const expire = (): void => {
    result.timedOut = true;
    kill();
  };
  const timer = timeoutMs === undefined ? undefined : setTimeout(expire, timeoutMs);
  signal?.addEventListener('abort', kill);
  if (signal?.aborted) kill();

  return new Promise<ProgramResult>((resolve, reject) => {
    child.on('error', (error) => {
      const cause = codeOf(error) === 'ENOENT' ? 'there is no such program' : messageOf(error);
      reject(
        new QaError('no-program', `${program} could not be started: ${cause}.`, 'Install it, or correct the command.'),
      );
    });
    child.on('close', (exit) => resolve({ ...result, exit }));
  }).finally(() => {
    clearTimeout(timer);
    signal?.removeEventListener('abort', kill);
  });
}
