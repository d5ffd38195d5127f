import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Project } from '../../profile/project.ts';
import { probe } from '../../runner/http/probe.ts';
import type { Environment } from '../../session/events.ts';
import type { Host } from '../../support/host.ts';
import { oneLine } from '../../support/text.ts';
import type { Caller } from '../part.ts';

/** An environment with what the profile knows about starting and recognising it. */
export type Startable = Environment & { start?: string; ready?: string; build?: string };

export interface Application {
  reachable: boolean;
  started: boolean;
  problem?: string;
}

const START_MS = 120_000;

/** Runs the command, and ends all that it started when its own stdin closes: so also when Proofmark is killed. */
const KEEPER = `
const { spawn, spawnSync } = require('node:child_process');
const windows = process.platform === 'win32';
const child = spawn(process.argv[1], { shell: true, detached: !windows, stdio: ['ignore', 'inherit', 'inherit'] });
const signal = (name) => { try { return process.kill(-child.pid, name); } catch { return false; } };
const end = (code) => {
  if (windows) spawnSync('taskkill', ['/pid', String(child.pid), '/T', '/F']);
  const since = Date.now();
  signal('SIGTERM');
  const leave = () => { signal('SIGKILL'); process.exit(code); };
  setInterval(() => { if (windows || !signal(0) || Date.now() - since > 3000) leave(); }, 20);
};
child.on('exit', (code) => { if (code) end(code); });
process.stdin.on('close', () => end(0)).resume();`;

class Started {
  private readonly keeper: ChildProcess;
  output = '';

  constructor(command: string, cwd: string, { env }: Caller) {
    this.keeper = spawn(process.execPath, ['-e', KEEPER, command], { cwd, env, detached: true, windowsHide: true });
    for (const stream of [this.keeper.stdout, this.keeper.stderr]) {
      stream?.on('data', (chunk) => (this.output = (this.output + chunk).slice(-8000)));
    }
  }

  get exitCode(): number | null {
    return this.keeper.exitCode;
  }

  async close(): Promise<void> {
    if (this.keeper.exitCode !== null || this.keeper.signalCode !== null) return;
    this.keeper.stdin?.end();
    await once(this.keeper, 'exit');
  }
}

const keyOf = (url: string): string => `application:${url} `;

/** Why the application does not answer; nothing if it does. A gateway that answers in its place is not it. */
async function silence(environment: Startable): Promise<string | undefined> {
  const reply = await probe(environment, `GET ${environment.ready ?? '/'}`);
  if ('error' in reply) return reply.error;
  const failed = environment.ready ? reply.status >= 400 : [502, 503, 504].includes(reply.status);
  return failed ? `it answers ${reply.status}` : undefined;
}

/** Starts the application if it is not running and the profile says how. What is started here ends with the host. */
export async function ensureApplication(
  project: Project,
  environment: Startable,
  caller: Caller,
): Promise<Application> {
  const { url, start } = environment;
  const cause = await silence(environment);
  if (!cause) return { reachable: true, started: false };
  if (!start) return { reachable: false, started: false, problem: `${url} cannot be reached: ${cause}.` };
  caller.progress(`Starting the application: ${start}`);
  const application = caller.host.hold(keyOf(url), () => new Started(start, project.root, caller));
  const deadline = performance.now() + START_MS;
  while (application.exitCode === null && performance.now() < deadline && !caller.signal.aborted) {
    await sleep(100);
    if (!(await silence(environment))) return { reachable: true, started: true };
  }
  const { exitCode } = application;
  await stopApplication(caller.host, url);
  // Another round may have started it at the same moment, and taken the port.
  if (!(await silence(environment))) return { reachable: true, started: false };
  const ending = exitCode === null ? `ran, but ${url} did not answer` : `ended with exit code ${exitCode}`;
  const output = oneLine(caller.masker.text(application.output)).slice(-400);
  return {
    reachable: false,
    started: false,
    problem: `\`${start}\` ${ending}.${output && ` Its last output: ${output}`}`,
  };
}

/** Stops the application if it was started here. */
export const stopApplication = (host: Host, url: string): Promise<void> => host.release(keyOf(url));
