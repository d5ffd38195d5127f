import type { Socket } from 'node:net';
import { codeOf, EXIT } from '../support/errors.ts';
import { projectRoot } from '../support/paths.ts';
import { addressOf, buildOf, reach } from './address.ts';
import { type FromDaemon, type Printed, receive, SERVE, send } from './protocol.ts';

/** Starts the daemon, and waits until it listens or has given up. */
async function launch(program: string, root: string): Promise<void> {
  const { spawn } = await import('node:child_process');
  const child = spawn(process.execPath, [program, SERVE, root], {
    cwd: root,
    detached: true,
    windowsHide: true,
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  await new Promise((resolve) => child.once('disconnect', resolve).once('error', resolve));
  child.unref();
}

function lost(json: boolean): Printed {
  const message = 'The browser was lost: the background process ended in the middle of this command.';
  const next = 'What was acknowledged is kept. `qa next` says what is due.';
  const document = JSON.stringify({ error: { code: 'browser-lost', message, next } });
  return { exit: EXIT.unsettled, stdout: json ? `${document}\n` : '', stderr: json ? '' : `${message}\n${next}\n` };
}

function converse(socket: Socket, argv: string[], stdin: () => Promise<Buffer>): Promise<Printed | 'ending'> {
  return new Promise((resolve) => {
    let ending = false;
    socket.on('close', () => resolve(ending ? 'ending' : lost(argv.includes('--json'))));
    receive<FromDaemon>(socket, async (message) => {
      if (message.type === 'done') resolve(message.printed);
      else if (message.type === 'ending') ending = true;
      else if (message.type === 'progress') process.stderr.write(`${message.line}\n`);
      else send(socket, { type: 'stdin', base64: (await stdin()).toString('base64') });
    });
  });
}

function address(root: string): string | undefined {
  try {
    return addressOf(root);
  } catch (error) {
    if (['EPERM', 'EACCES', 'EROFS'].includes(codeOf(error) ?? '')) return undefined;
    throw error;
  }
}

/** Runs a command line in the project's daemon. Nothing where there can be none, as in a sandbox. */
export async function callDaemon(
  program: string,
  argv: string[],
  stdin: () => Promise<Buffer>,
): Promise<Printed | undefined> {
  const cwd = process.cwd();
  const root = projectRoot(cwd);
  const at = address(root);
  for (let tries = 0; at && tries < 3; tries++) {
    const socket = (await reach(at)) ?? (await launch(program, root).then(() => reach(at)));
    if (!socket) break;
    const answer = converse(socket, argv, stdin);
    send(socket, { type: 'call', argv, cwd, env: process.env, build: buildOf(program) });
    const printed = await answer;
    if (printed !== 'ending') return printed;
  }
  process.stderr.write('No background process can run here, so no page stays open. `qa mcp` keeps pages open.\n');
  return undefined;
}

export async function stopDaemon(json: boolean): Promise<Printed> {
  const at = address(projectRoot(process.cwd()));
  const socket = at ? await reach(at) : undefined;
  if (socket) {
    send(socket, { type: 'stop' });
    await new Promise((resolve) => socket.on('close', resolve).resume());
  }
  const text = json ? JSON.stringify({ stopped: Boolean(socket) }) : socket ? 'Stopped.' : 'Nothing was running.';
  return { exit: EXIT.done, stdout: `${text}\n`, stderr: '' };
}
