import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { Env } from '../support/paths.ts';

/** Ends a process group once its own stdin closes, which also happens when the process that holds it is killed. */
const TETHER = `
const pid = Number(process.argv[1]);
const send = (signal) => {
  try {
    return process.kill(process.platform === 'win32' ? pid : -pid, signal);
  } catch {
    process.exit();
  }
};
process.stdin.resume().on('close', () => {
  send('SIGTERM');
  setInterval(() => send(0), 50);
  setTimeout(() => send('SIGKILL') && process.exit(), 3000);
});`;

interface Options {
  cwd: string;
  env: Env;
  stdin: string;
  signal: AbortSignal;
  line(text: string): void;
}

export interface Exit {
  code: number | null;
  signal: string | null;
  stderr: string;
}

/** Runs a program that must not outlive this process, since an agent left running goes on spending. */
export async function runTethered(program: string, args: string[], options: Options): Promise<Exit> {
  const apart = { detached: true, windowsHide: true };
  const child = spawn(program, args, { ...apart, cwd: options.cwd, env: options.env });
  await once(child, 'spawn');
  const tether = spawn(process.execPath, ['-e', TETHER, String(child.pid)], {
    ...apart,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  const cut = (): void => void tether.stdin.end();
  tether.stdin.on('error', () => undefined);
  options.signal.addEventListener('abort', cut);
  if (options.signal.aborted) cut();

  let stderr = '';
  child.stderr.setEncoding('utf8').on('data', (text: string) => {
    stderr += text;
  });
  createInterface({ input: child.stdout }).on('line', options.line);
  child.stdin.on('error', () => undefined).end(options.stdin);
  // What it leaves behind may hold its output open, in its group or outside it.
  child.once('exit', () => {
    cut();
    const close = (): void => void [child.stdout.destroy(), child.stderr.destroy()];
    setTimeout(close, 10_000).unref();
  });
  const [code, signal] = await once(child, 'close');
  options.signal.removeEventListener('abort', cut);
  return { code, signal, stderr };
}
