// A trial is one agent on one ticket. The agent gets a folder; what it must not see lies beside that, in `FOLDER.record`.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { appNames, loadApp } from './apps.mjs';

export class UsageError extends Error {}

export const recordOf = (folder, name = '') => join(`${folder}.record`, name);

export const readRecord = (folder, name) =>
  existsSync(recordOf(folder, name)) ? readFileSync(recordOf(folder, name), 'utf8') : undefined;

export const readTrial = (folder) => JSON.parse(readRecord(folder, 'trial.json'));

/** The trial at this path, or those in it. */
export function trialFolders(path) {
  const isTrial = (folder) => existsSync(recordOf(folder, 'trial.json'));
  if (isTrial(path)) return [path];
  const inside = existsSync(path)
    ? readdirSync(path)
        .sort()
        .map((name) => join(path, name))
        .filter(isTrial)
    : [];
  if (inside.length === 0) throw new UsageError(`${path} is no trial and holds none. Make one with \`prepare\`.`);
  return inside;
}

export function oneOf(what, value, choices) {
  if (!choices.includes(value))
    throw new UsageError(`There is no ${what} "${value}". There are: ${choices.join(', ')}.`);
  return value;
}

export const appNamed = (name) => loadApp(oneOf('application', name, appNames()));

/** The ids that `all`, `none` or a list stands for. */
export function bugsOn(app, bugs) {
  const all = Object.keys(app.bugs);
  if (bugs === 'all' || bugs === 'none') return bugs === 'all' ? all : [];
  return bugs.split(',').map((id) => oneOf('bug', id, all));
}
