import { spawn } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import lockfile from 'proper-lockfile';
import { exec } from './cli.ts';

/** Outside the checkout, so that an unprivileged user can run what is installed. */
const TOOLS = process.env.QA_TEST_TOOLS ?? join(tmpdir(), 'proofmark-tools');

/** The folder of a program that `command(folder)` installs, once for each machine. */
async function installed(name, command) {
  const folder = join(TOOLS, name);
  mkdirSync(TOOLS, { recursive: true });
  const retries = { retries: 1200, minTimeout: 500, maxTimeout: 500 };
  const release = await lockfile.lock(folder, { realpath: false, stale: 120_000, retries });
  try {
    if (existsSync(`${folder}.ready`)) return folder;
    const [program, ...args] = command(folder);
    const { exit, text } = await exec(program, args, { cwd: TOOLS }).catch((error) => ({ exit: 1, text: `${error}` }));
    if (exit !== 0) throw new Error(`${name} could not be installed with ${program}:\n${text}`);
    writeFileSync(`${folder}.ready`, '');
    return folder;
  } finally {
    await release();
  }
}

/** The folder of a conda-forge package, such as `gitea=1.25.5`. */
export const fromConda = (spec) =>
  installed(spec.replace('=', '-'), (folder) => [
    'micromamba',
    'create',
    '-yq',
    '-p',
    folder,
    '-c',
    'conda-forge',
    spec,
  ]);

/** The folder whose `node_modules` holds an npm package, such as `tiddlywiki@5.4.0`. */
export const fromNpm = (spec) =>
  installed(spec.replace(/[@/]/g, '-'), (folder) => ['npm', 'install', '--no-audit', '--prefix', folder, spec]);

/** A port below those that the system hands out, so that no other test gets it while a program is starting. */
export async function freePort() {
  const port = randomInt(10_000, 32_000);
  const server = createServer().listen(port, '127.0.0.1');
  const taken = await once(server, 'listening').catch((error) => error);
  if (taken.code === 'EADDRINUSE') return freePort();
  await once(server.close(), 'close');
  return port;
}

/** Starts a server program, and waits until `url` answers and it has printed `says`. Gives the function that ends it. */
export async function startProgram(program, args, url, { says = '', ...options } = {}) {
  const child = spawn(program, args, { ...options, stdio: ['ignore', 'pipe', 'pipe'] });
  const ended = once(child, 'exit');
  let output = '';
  for (const stream of [child.stdout, child.stderr])
    stream.on('data', (text) => (output = `${output}${text}`.slice(-4000)));
  while (!output.includes(says) || !(await fetch(url).catch(() => undefined))?.ok) {
    if (child.exitCode !== null) throw new Error(`${program} ended before it answered:\n${output}`);
    await delay(200);
  }
  return async () => {
    child.kill('SIGKILL');
    await ended;
  };
}
