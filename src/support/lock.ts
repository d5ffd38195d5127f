import { randomBytes } from 'node:crypto';
import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf, QaError } from './errors.ts';

// Each contender leaves a claim named after its process, and goes ahead only if it then sees no other living claim.
// So a killed holder frees the lock at once, and a holder that is busy for long is never taken for dead.

const PATIENCE_MS = 60_000;
/** A process id may be given out again, and one on another machine cannot be asked. */
const ABANDONED_MS = 10 * 60_000;
const machine = (): string => encodeURIComponent(hostname());

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}

function isAlive(folder: string, claim: string): boolean {
  const [pid, , host] = claim.split('@');
  const made = statSync(join(folder, claim), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const alive = Date.now() - made < ABANDONED_MS && (host !== machine() || isRunning(Number(pid)));
  if (!alive) rmSync(join(folder, claim), { force: true });
  return alive;
}

/** Runs `work` while no other process or call holds the lock that `folder` stands for. It is not re-entrant. */
export async function withLock<T>(folder: string, work: () => T | Promise<T>): Promise<T> {
  const claim = `${process.pid}@${randomBytes(6).toString('hex')}@${machine()}`;
  const deadline = performance.now() + PATIENCE_MS;
  mkdirSync(folder, { recursive: true });
  for (let attempt = 1; ; attempt++) {
    let rival: string | undefined;
    try {
      writeFileSync(join(folder, claim), '');
      rival = readdirSync(folder).find((other) => other !== claim && other.includes('@') && isAlive(folder, other));
      if (!rival) return await work();
    } finally {
      rmSync(join(folder, claim), { force: true });
    }
    if (performance.now() > deadline) {
      throw new QaError(
        'locked',
        `${folder} is held by process ${rival.split('@')[0]}.`,
        'Repeat the command when that one has ended.',
      );
    }
    await sleep(Math.random() * Math.min(10 * attempt, 100));
  }
}
