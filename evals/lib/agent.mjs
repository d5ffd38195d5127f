import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { recordOf, UsageError } from './trial.mjs';

/** Runs any harness in a trial's folder, with the prompt on stdin. What it prints is kept as its answer. */
export async function runAgent(folder, [program, ...args]) {
  const env = { ...process.env, PWD: folder, PATH: `${recordOf(folder, 'bin')}${delimiter}${process.env.PATH}` };
  const agent = spawn(program, args, { cwd: folder, env, stdio: ['pipe', 'pipe', 'inherit'] });
  agent.stdin.on('error', () => {}).end(readFileSync(join(folder, 'PROMPT.md')));
  const ended = once(agent, 'close').catch((error) => {
    throw new UsageError(`${program} could not be started: ${error.message}`);
  });
  const [answer, [code]] = await Promise.all([text(agent.stdout), ended]);
  writeFileSync(recordOf(folder, 'answer.txt'), answer);
  // Else a harness that never ran would pass for one that rightly did not test.
  if (code !== 0) throw new UsageError(`${program} ended with exit code ${code} in ${folder}. Nothing is scored.`);
}
