import { printable } from '../commands/dispatch.ts';
import { Masker } from '../secrets/masker.ts';
import { decodeText } from '../support/files.ts';
import { Host } from '../support/host.ts';
import { answerTo, runCommandLine } from './run.ts';
import { finish, readStdin } from './streams.ts';

/** Runs a command line in this process. The first Ctrl-C asks the command to stop; the second ends it. */
export async function main(argv: string[]): Promise<void> {
  const stop = new AbortController();
  const host = new Host();
  for (const signal of ['SIGINT', 'SIGTERM'] as const) {
    process.on(signal, () => (stop.signal.aborted ? process.exit(130) : stop.abort()));
  }
  const printed = await runCommandLine(argv, {
    cwd: process.cwd(),
    env: process.env,
    stdin: async () => decodeText(await readStdin(), 'stdin'),
    progress: (line) => process.stderr.write(`${printable(line)}\n`),
    signal: stop.signal,
    masker: new Masker(),
    host,
    interactive: Boolean(process.stdin.isTTY && process.stdout.isTTY),
  });
  await host.release();
  finish(printed);
}

export async function daemon(root: string): Promise<void> {
  const { serveDaemon } = await import('../daemon/server.ts');
  await serveDaemon(root, runCommandLine);
}

export async function mcp(): Promise<void> {
  const { serveMcp } = await import('../mcp/server.ts');
  await serveMcp(answerTo);
}
