import { cpSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { answerTo } from '../../src/cli/run.ts';
import { Masker } from '../../src/secrets/masker.ts';
import { Host } from '../../src/support/host.ts';
import { CLI, exec, ROOT } from './cli.ts';

const PRELOAD = join(ROOT, 'test/support/failing-writes.cjs');

/** Runs a command in this process, which saves starting one for each of several hundred calls. */
export async function qaHere(cwd, env, args) {
  const host = new Host();
  const context = { cwd, env, host, masker: new Masker(), signal: new AbortController().signal, progress() {} };
  try {
    return await answerTo(args, context);
  } finally {
    await host.release();
  }
}

/**
 * Runs the real CLI once to count its changes of files. Then, in a fresh copy of the project for each, it fails the
 * command at that change, and hands the copy to `after`. Gives the number of changes.
 */
export async function failAtEachWrite({ dir, env }, args, how, after) {
  const top = realpathSync(mkdtempSync(join(tmpdir(), 'qa-writes-')));
  const attempt = async (name, settings) => {
    const copy = join(top, name);
    cpSync(dir, copy, { recursive: true });
    const own = { ...env, QA_HOME: `${copy}-home` };
    const options = { cwd: copy, env: { ...own, FAIL_BELOW: `${copy}/`, ...settings } };
    const failed = await exec(process.execPath, ['--require', PRELOAD, CLI, ...args], options);
    return { dir: copy, failed, qa: (words) => qaHere(copy, own, words) };
  };
  try {
    await attempt('counted', { FAIL_LOG: join(top, 'writes.log') });
    const writes = readFileSync(join(top, 'writes.log'), 'utf8').trim().split('\n');
    const queue = writes.entries();
    const attempts = [];
    const work = async () => {
      for (const [at, write] of queue) {
        attempts[at] = {
          ...(await attempt(`${at}`, { FAIL_AT: `${at + 1}`, FAIL_HOW: how })),
          write: `${at + 1}: ${write}`,
        };
      }
    };
    await Promise.all([work(), work()]);
    // Only now: work in this process would keep the test's application from answering those commands.
    for (const failed of attempts) await after(failed);
    return writes.length;
  } finally {
    rmSync(top, { recursive: true, force: true, maxRetries: 5 });
  }
}
