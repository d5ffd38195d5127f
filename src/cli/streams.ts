import type { Printed } from '../daemon/protocol.ts';

/** All of stdin. A terminal gives nothing, so that a forgotten pipe does not hang. */
export async function readStdin(): Promise<Buffer> {
  const chunks: Buffer[] = [];
  if (!process.stdin.isTTY) for await (const chunk of process.stdin) chunks.push(chunk);
  return Buffer.concat(chunks);
}

/** Prints, and exits once all of it has left the process. A reader that has gone changes no exit code. */
export function finish({ stdout, stderr, exit }: Printed): void {
  const write = (stream: NodeJS.WriteStream, text: string): Promise<unknown> =>
    new Promise((done) => stream.on('error', done).write(text, done));
  const writes = [stdout && write(process.stdout, stdout), stderr && write(process.stderr, stderr)];
  void Promise.all(writes).then(() => process.exit(exit));
}
