import type { Socket } from 'node:net';
import type { Env } from '../support/paths.ts';

/** The first argument with which the client starts itself as the daemon. */
export const SERVE = '--serve';

export interface Printed {
  exit: number;
  stdout: string;
  stderr: string;
}

export type FromClient =
  | { type: 'call'; argv: string[]; cwd: string; env: Env; build: string }
  | { type: 'stdin'; base64: string }
  | { type: 'stop' };

export type FromDaemon =
  | { type: 'progress'; line: string }
  | { type: 'want-stdin' }
  | { type: 'done'; printed: Printed }
  /** The daemon ran nothing and is ending, so the client starts another. */
  | { type: 'ending' };

export function send(socket: Socket, message: FromClient | FromDaemon): void {
  if (socket.writable) socket.write(`${JSON.stringify(message)}\n`);
}

/** Calls `take` with each message: one JSON document a line. */
export function receive<Message>(socket: Socket, take: (message: Message) => void): void {
  let rest = '';
  socket.setEncoding('utf8').on('data', (chunk: string) => {
    const lines = chunk.split('\n');
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? '';
    for (const line of lines) take(JSON.parse(line));
  });
}
