import { spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const CLI = join(ROOT, 'dist/qa.cjs');

/** Runs a program to its end. `json` parses its stdout; `text` is both streams. */
export function exec(program, args, { stdin = '', ...options } = {}) {
  const child = spawn(program, args, options);
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr']) child[stream].setEncoding('utf8').on('data', (t) => (output[stream] += t));
  child.stdin.on('error', () => {}).end(stdin);
  const ended = new Promise((resolve, reject) => {
    child.on('error', reject).on('close', (exit, signal) =>
      resolve(
        Object.defineProperty({ exit, signal, ...output, text: output.stdout + output.stderr }, 'json', {
          get: () => JSON.parse(output.stdout),
        }),
      ),
    );
  });
  return Object.assign(ended, { child });
}

/** Keeps a test away from the settings and transcripts of this machine's own harnesses. */
const noHarness = (top) =>
  Object.fromEntries(
    ['CLAUDE_CONFIG_DIR', 'CODEX_HOME', 'GEMINI_CLI_HOME', 'XDG_DATA_HOME'].map((name) => [name, join(top, name)]),
  );

/** A temporary project with a home of its own, and the real CLI to run in it. End it with `close()`. */
export function workspace(files = {}, { env: extra = {}, name = 'project' } = {}) {
  const top = realpathSync(mkdtempSync(join(tmpdir(), 'qa-test-')));
  const dir = join(top, name);
  mkdirSync(join(dir, '.qa'), { recursive: true });
  const env = {
    ...process.env,
    NODE_ENV: undefined,
    QA_LEASE: undefined,
    QA_HOME: join(top, 'home'),
    ...noHarness(top),
    ...extra,
  };
  const write = (path, content) => {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), content);
  };
  for (const [path, content] of Object.entries(files)) write(path, content);
  const qa = (args, options = {}) =>
    exec(process.execPath, [CLI, ...args], { cwd: dir, ...options, env: { ...env, ...options.env } });
  const close = async () => {
    await qa(['stop']);
    rmSync(top, { recursive: true, force: true, maxRetries: 5 });
  };
  return { dir, env, write, qa, close };
}
