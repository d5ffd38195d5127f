import { once } from 'node:events';
import { existsSync, realpathSync, rmSync } from 'node:fs';
import { createServer, type Server, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import lockfile from 'proper-lockfile';
import type { Context } from '../commands/command.ts';
import { printable } from '../commands/dispatch.ts';
import { Masker } from '../secrets/masker.ts';
import { decodeText } from '../support/files.ts';
import { Host } from '../support/host.ts';
import { addressOf, buildOf, reach } from './address.ts';
import { type FromClient, type Printed, receive, send } from './protocol.ts';

type Run = (argv: string[], context: Context) => Promise<Printed>;

const MINUTE = 60_000;

/** Listens, unless another daemon does. */
async function claim(server: Server, address: string): Promise<boolean> {
  const lockfilePath = process.platform === 'win32' ? join(tmpdir(), `${basename(address)}.lock`) : `${address}.lock`;
  const retries = { retries: 300, minTimeout: 20, maxTimeout: 100 };
  const release = await lockfile.lock(address, { lockfilePath, realpath: false, retries });
  try {
    const other = await reach(address);
    other?.destroy();
    if (other) return false;
    if (existsSync(address)) rmSync(address);
    await once(server.listen(address), 'listening');
    return true;
  } finally {
    await release();
  }
}

/** Serves a project's commands until it is told to stop, has been idle, or the project is gone. */
export async function serveDaemon(root: string, run: Run): Promise<void> {
  const server = createServer();
  const build = buildOf(realpathSync(process.argv[1] ?? ''));
  const address = addressOf(root);
  const host = new Host();
  const masker = new Masker();
  const calls = new Set<AbortController>();
  let lastUse = Date.now();
  let ending = false;
  // Only a daemon that was killed leaves its socket file behind.
  host.followsCrash = existsSync(address);

  async function end(): Promise<void> {
    if (ending) return;
    ending = true;
    for (const call of calls) call.abort();
    server.close();
    await Promise.race([host.release(), delay(10_000)]);
    process.exit(0);
  }

  async function answer(socket: Socket, { argv, cwd, env }: FromClient & { type: 'call' }): Promise<void> {
    const call = new AbortController();
    const abort = (): void => call.abort();
    calls.add(call);
    socket.once('close', abort);
    const stdin = async (): Promise<string> => {
      send(socket, { type: 'want-stdin' });
      const [base64] = await once(socket, 'stdin', { signal: call.signal });
      return decodeText(Buffer.from(base64, 'base64'), 'stdin');
    };
    const progress = (line: string): void => send(socket, { type: 'progress', line: printable(line) });
    const context = { cwd, env, stdin, progress, signal: call.signal, masker, host, interactive: false };
    const printed = await run(argv, context);
    // What the call left open, such as a live page, outlives its client.
    socket.off('close', abort);
    send(socket, { type: 'done', printed });
    calls.delete(call);
    lastUse = Date.now();
  }

  server.on('connection', (socket) => {
    socket.on('error', () => socket.destroy());
    receive<FromClient>(socket, (message) => {
      if (message.type === 'stdin') socket.emit('stdin', message.base64);
      else if (message.type === 'call' && message.build === build && !ending) void answer(socket, message);
      else {
        send(socket, { type: 'ending' });
        void end();
      }
    });
  });

  if (!(await claim(server, address))) process.exit(0);
  if (process.connected) process.disconnect();
  process.on('SIGTERM', end).on('SIGINT', end);
  setInterval(() => {
    const idle = calls.size === 0 && Date.now() - lastUse > (host.empty ? 2 : 30) * MINUTE;
    if (idle || !existsSync(root)) void end();
  }, 2000);
}
