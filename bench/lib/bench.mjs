import { fork, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { ROOT } from '../../scripts/bundling.mjs';
import { importSource } from '../../scripts/import-source.mjs';

export const QA = join(ROOT, 'dist/qa.cjs');

/** Runs a whole process, and gives its time and output. One that does not exit 0 has measured nothing, and throws. */
export async function timed([program, ...args], { stdin = '', ...options } = {}) {
  const started = performance.now();
  const child = spawn(program, args, options);
  const output = { stdout: '', stderr: '' };
  for (const name of Object.keys(output)) child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
  child.stdin.on('error', () => {}).end(stdin);
  const [exit] = await once(child, 'close');
  const ms = performance.now() - started;
  if (exit !== 0)
    throw new Error(`${program} ${args.join(' ')} exited ${exit}:\n${(output.stdout + output.stderr).slice(-2000)}`);
  return { ms, ...output };
}

const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

/** The median time of each contender. They take turns, so that a change of load falls on all alike. */
export async function race(contenders, rounds) {
  const times = Object.fromEntries(Object.keys(contenders).map((name) => [name, []]));
  for (let round = 0; round < rounds; round++) {
    for (const [name, run] of Object.entries(contenders)) times[name].push((await run()).ms);
  }
  return Object.fromEntries(Object.entries(times).map(([name, all]) => [name, median(all)]));
}

/** The application in a process of its own, a temporary project, and one browser program for every contender. */
export async function openBench(rounds) {
  const { findBrowser } = await importSource('src/runner/browser/find.ts');
  const browser = findBrowser(undefined, process.env);
  const app = fork(join(ROOT, 'bench/lib/app.mjs'));
  const [url] = await once(app, 'message');
  const dir = mkdtempSync(join(tmpdir(), 'qa-bench-'));
  const env = { ...process.env, QA_HOME: join(dir, 'home'), QA_BROWSER: browser, NO_UPDATE_NOTIFIER: '1' };
  const write = (path, text) => {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), text);
  };
  const run = (command, options = {}) => timed(command, { cwd: dir, ...options, env: { ...env, ...options.env } });
  const qa = (args, options) => run([process.execPath, QA, ...args], options);
  write('.qa/profile.yaml', `environments: { local: { url: "${url}" } }\n`);
  const close = async () => {
    await qa(['stop']);
    app.kill();
    rmSync(dir, { recursive: true, force: true, maxRetries: 5 });
  };
  return { rounds, url, dir, browser, write, run, qa, close };
}
