import { parse } from 'yaml';
import { CASES } from './cases.mjs';
import { resultOf } from './result.mjs';
import { score } from './score.mjs';
import { appNamed, bugsOn, oneOf, readRecord, readTrial } from './trial.mjs';

function costOf(folder) {
  const runs = (readRecord(folder, 'commands.jsonl') ?? '')
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
  return {
    calls: readRecord(folder, 'calls')?.length ?? 0,
    commands: runs.length,
    characters: runs.reduce((sum, { characters }) => sum + characters, 0),
    ms: runs.length && Math.max(...runs.map(({ to }) => to)) - Math.min(...runs.map(({ from }) => from)),
  };
}

/** `given` names the application and the ticket of a round that was done elsewhere, whose cost is not known. */
export async function scoreFolder(folder, given) {
  const trial = given.app
    ? { app: given.app, ticket: given.ticket, bugs: given.bugs, arm: 'elsewhere' }
    : readTrial(folder);
  const app = appNamed(trial.app);
  const key = app.tickets[oneOf('ticket', trial.ticket, Object.keys(app.tickets))];
  const bugs = bugsOn(app, trial.bugs)
    .map((id) => ({ id, ...app.bugs[id] }))
    .filter(({ ticket }) => ticket === trial.ticket);
  const labels = parse(readRecord(folder, 'labels.yaml') ?? '') ?? {};
  for (const label of Object.values(labels).flat().filter(Boolean))
    oneOf('label', label, ['real', ...bugs.map(({ id }) => id)]);
  const result = await resultOf(folder, trial.arm);
  const ticket = app.read(`tickets/${trial.ticket}.md`);
  const scored = score(result ?? { criteria: [], findings: [] }, { key, ticket, bugs, labels });
  const cost = given.app ? undefined : costOf(folder);
  const facts = { ...scored, ...cost, folder, result, answer: readRecord(folder, 'answer.txt') };
  const process = given.app ? { 'has a result': result !== undefined } : CASES[trial.case].checks(facts);
  return { folder, trial, ...scored, cost, process };
}
