// Checks the text that agents read: no real project's identifiers, each file within its budget, and no silent break of
// profiles. `--commit MESSAGE-FILE` checks what is staged and its message; `--record` notes a new contract.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { parseArgs } from 'node:util';
import { ROOT } from './bundling.mjs';
import { importSource } from './import-source.mjs';

const RECORD = 'scripts/profile-contract.txt';
const { values } = parseArgs({ options: { commit: { type: 'string' }, record: { type: 'boolean' } } });
const checks = await importSource('scripts/engine-checks.ts');
const git = (...args) => execFileSync('git', args, { encoding: 'utf8' });

const staged = () =>
  git('diff', '--cached', '--name-only', '--diff-filter=d', '-z', '--', 'engine')
    .split('\0')
    .filter(Boolean)
    .map((file) => [file, git('show', `:${file}`)]);

const onDisk = () =>
  readdirSync('engine', { recursive: true })
    .map((name) => ['engine', ...name.split(sep)].join('/'))
    .filter((file) => statSync(file).isFile())
    .map((file) => [file, readFileSync(file, 'utf8')]);

async function identifiersIn(place, text) {
  const found = await checks.findIdentifiers(text);
  return found.map((one) => `${place}:${one.line}  holds ${checks.describeIdentifier(one)}`);
}

if (values.record) {
  const { contract, terms } = checks.currentContract();
  writeFileSync(join(ROOT, RECORD), `${[contract, ...terms].join('\n')}\n`);
}

const files = values.commit ? staged() : onDisk();
const problems = [];
for (const [file, text] of files) {
  const over = checks.overBudget(file, text);
  // The keys of captions, such as `confirmed.by`, are not text.
  const words = file.endsWith('.json') ? text.replace(/"[\w.-]+":/g, '') : text;
  problems.push(...(await identifiersIn(file, words)), ...(over ? [`${file}  ${over}`] : []));
}

if (values.commit && files.length) {
  const message = readFileSync(values.commit, 'utf8')
    .replace(/^# -+ >8.*/ms, '')
    .replace(/^(#|[\w-]+-by:).*/gim, '');
  problems.push(...(await identifiersIn('message', message)));
  if (!/^Profiles: \S/m.test(message)) {
    problems.push('message  say whether profiles must change, in a line such as "Profiles: unchanged"');
  }
}

const [contract, ...terms] = readFileSync(join(ROOT, RECORD), 'utf8').trim().split(/\r?\n/);
for (const broken of checks.contractBreaks({ contract: Number(contract), terms })) {
  problems.push(`${RECORD}  ${broken}. A break needs a higher CONTRACT, and then this script's --record`);
}

console.log(problems.join('\n') || `${files.length} engine files are in order.`);
process.exitCode = problems.length ? 1 : 0;
