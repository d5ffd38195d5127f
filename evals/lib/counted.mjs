// Runs a tool for the agent and notes what it printed: `node counted.mjs LOG NAME PROGRAM ARG…`.
import { spawn } from 'node:child_process';
import { appendFileSync } from 'node:fs';
import { StringDecoder } from 'node:string_decoder';

const [log, tool, program, ...args] = process.argv.slice(2);
const from = Date.now();
let characters = 0;

const child = spawn(program, args, { stdio: ['inherit', 'pipe', 'pipe'] });
for (const name of ['stdout', 'stderr']) {
  const decoder = new StringDecoder();
  child[name].on('data', (chunk) => (characters += decoder.write(chunk).length)).pipe(process[name]);
  // Whoever reads may stop early, as `head` does.
  process[name].on('error', () => child[name].resume());
}
child.on('error', (error) => console.error(`${tool}: ${error.message}`));
child.on('close', (code) => {
  appendFileSync(log, `${JSON.stringify({ tool, from, to: Date.now(), characters })}\n`);
  process.exitCode = code ?? 1;
});
