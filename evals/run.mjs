// Prepares, runs and scores trials. evals/README.md has the method.
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { runAgent } from './lib/agent.mjs';
import { CASES } from './lib/cases.mjs';
import { prepare, stop } from './lib/prepare.mjs';
import { printScores } from './lib/print.mjs';
import { scoreFolder } from './lib/score-folder.mjs';
import { trialFolders, UsageError } from './lib/trial.mjs';

const USAGE = `Usage: npm run eval -- COMMAND
  prepare APP [TICKET…] [--arm proofmark|control] [--bugs all|none|ID,ID] [--case ${Object.keys(CASES).join('|')}] [--out DIR]
  run APP [TICKET…] [the same options] -- AGENT-COMMAND…
  score FOLDER… [--json]      a folder is a trial, or holds trials
  score FOLDER --app APP --ticket KEY [--bugs …]      a round that was done elsewhere
  stop FOLDER…`;

const text = (value) => ({ type: 'string', default: value });
const options = {
  arm: text('proofmark'),
  bugs: text('all'),
  case: text('test'),
  out: text(),
  app: text(),
  ticket: text(),
  json: { type: 'boolean' },
};

const foldersOf = (paths) => paths.flatMap((path) => trialFolders(resolve(process.env.INIT_CWD ?? '.', path)));

async function score(folders, values) {
  const scores = [];
  for (const folder of folders) scores.push(await scoreFolder(folder, values));
  console.log(values.json ? JSON.stringify(scores, null, 2) : printScores(scores));
  if (scores.some(({ process }) => Object.values(process).includes(false))) process.exitCode = 1;
}

async function main(argv) {
  const split = argv.includes('--') ? argv.indexOf('--') : argv.length;
  const { values, positionals } = parseArgs({ args: argv.slice(0, split), options, allowPositionals: true });
  const [command, first, ...rest] = positionals;
  const agent = argv.slice(split + 1);
  if (!first) throw new UsageError(USAGE);
  if (command === 'prepare') {
    for await (const folder of prepare(first, rest, values))
      console.log(`Read ${folder}/PROMPT.md and do what it says.`);
  } else if (command === 'run' && agent.length) {
    const folders = [];
    for await (const folder of prepare(first, rest, values)) {
      await runAgent(folder, agent).finally(() => stop(folder));
      folders.push(folder);
    }
    await score(folders, values);
  } else if (command === 'score') {
    await score(values.app ? [resolve(process.env.INIT_CWD ?? '.', first)] : foldersOf([first, ...rest]), values);
  } else if (command === 'stop') for (const folder of foldersOf([first, ...rest])) await stop(folder);
  else throw new UsageError(USAGE);
}

await main(process.argv.slice(2)).catch((error) => {
  if (!(error instanceof UsageError) && !error.code?.startsWith('ERR_PARSE_ARGS')) throw error;
  console.error(error.message);
  process.exitCode = 2;
});
