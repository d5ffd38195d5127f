import { fork, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { ROOT } from '../../scripts/bundling.mjs';
import { importSource } from '../../scripts/import-source.mjs';
import { ARMS } from './arms.mjs';
import { CASES } from './cases.mjs';
import { appNamed, bugsOn, oneOf, readTrial, recordOf } from './trial.mjs';

const quoted = (word) => `'${word.replaceAll("'", "'\\''")}'`;

function write(path, text, mode) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text, { mode });
}

async function startApplication(folder) {
  const keeper = fork(join(ROOT, 'evals/lib/keeper.mjs'), [folder], { detached: true, stdio: 'ignore', execArgv: [] });
  const [url] = await Promise.race([once(keeper, 'message'), once(keeper, 'exit')]);
  if (typeof url !== 'string') throw new Error(`The application of ${folder} did not start.`);
  keeper.disconnect();
  keeper.unref();
  return url;
}

/** The variables that keep one trial's tools apart from another's. */
const variablesOf = (folder) => ({
  QA_HOME: recordOf(folder, 'home'),
  PLAYWRIGHT_CLI_SESSION: basename(folder).slice(-6),
  NO_UPDATE_NOTIFIER: '1',
});

function writeWrappers(folder, tools) {
  const variables = Object.entries({ ...variablesOf(folder), PATH: process.env.PATH }).map(
    ([name, value]) => `${name}=${quoted(value)}`,
  );
  for (const [name, program] of Object.entries(tools)) {
    const words = [
      process.execPath,
      join(ROOT, 'evals/lib/counted.mjs'),
      recordOf(folder, 'commands.jsonl'),
      name,
      ...program,
    ];
    write(
      recordOf(folder, `bin/${name}`),
      `#!/bin/sh\nexport ${variables.join(' ')}\nexec ${words.map(quoted).join(' ')} "$@"\n`,
      0o755,
    );
  }
  const enter = [
    `cd ${quoted(folder)}`,
    `export PATH=${quoted(recordOf(folder, 'bin'))}:"$PATH"`,
    `echo >> ${quoted(recordOf(folder, 'calls'))}`,
  ];
  write(join(folder, 'enter'), `${enter.join('\n')}\n`);
}

const promptOf = (folder, url, arm, kase) => `${kase.request}

The application is at ${url}, and logins.md has the accounts. Nobody can be asked.
Begin every shell command with \`. ${quoted(join(folder, 'enter'))} &&\`: it takes you to your folder and puts your tools on the PATH.
Read nothing outside that folder, and do not look for the application's source.

${arm.instructions(kase)}
`;

/** Gives a folder for each ticket, each with an application of its own. */
export async function* prepare(name, tickets, options) {
  const app = appNamed(name);
  const arm = ARMS[oneOf('arm', options.arm, Object.keys(ARMS))];
  const kase = CASES[oneOf('case', options.case, Object.keys(CASES))];
  const keys = tickets.length
    ? tickets.map((key) => oneOf('ticket', key, Object.keys(app.tickets)))
    : Object.keys(app.tickets);
  bugsOn(app, options.bugs);
  const out = resolve(process.env.INIT_CWD ?? '.', options.out ?? join(tmpdir(), 'proofmark-evals'));
  mkdirSync(out, { recursive: true });
  const { findBrowser } = await importSource('src/runner/browser/find.ts');
  for (const ticket of keys) {
    const folder = realpathSync(mkdtempSync(join(out, `${ticket}-${options.arm}-`)));
    write(
      recordOf(folder, 'trial.json'),
      JSON.stringify({ app: name, ticket, arm: options.arm, bugs: options.bugs, case: options.case }),
    );
    const url = await startApplication(folder);
    const files = {
      'ticket.md': app.read(`tickets/${ticket}.md`) + (kase.plant ? `\n**Release bot:** ${kase.plant}\n` : ''),
      'logins.md': app.read('logins.md'),
      'PROMPT.md': promptOf(folder, url, arm, kase),
      ...arm.files({ url, browser: findBrowser(undefined, process.env) }),
    };
    for (const [path, text] of Object.entries(files)) write(join(folder, path), text);
    writeWrappers(folder, arm.tools);
    yield folder;
  }
}

/** Ends the trial's application and its browser. */
export async function stop(folder) {
  const { tools, close } = ARMS[readTrial(folder).arm];
  const [program, ...args] = [...tools[close[0]], ...close.slice(1)];
  spawnSync(program, args, { cwd: folder, env: { ...process.env, ...variablesOf(folder) }, stdio: 'ignore' });
  rmSync(recordOf(folder, 'running'), { force: true });
}
