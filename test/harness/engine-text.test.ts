import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { pluginFiles } from '../../src/harness/plugin.ts';
import { ROOT, workspace } from '../support/cli.ts';

const filesIn = (folder) =>
  readdirSync(join(ROOT, folder), { recursive: true })
    .filter((path) => /\.(md|json|yml)$/.test(path))
    .map((path) => `${folder}/${path}`);
const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const TEXTS = [...filesIn('engine/skills'), ...filesIn('engine/roles')];

test('the plugin is what the engine generates, and holds nothing else', () => {
  const committed = [...filesIn('plugin'), ...filesIn('.claude-plugin')].map((path) => [path, read(path)]);
  expect(Object.fromEntries(committed), 'run `npm run generate`').toEqual(pluginFiles());
});

test('each command that a skill, a role or the workflow quotes exists, with its flags', async () => {
  const w = workspace();
  onTestFinished(() => w.close());
  const quoted = [...TEXTS, ...filesIn('templates')].flatMap((path) => [
    ...read(path).matchAll(/(?:`qa|--no-install proofmark) ([a-z-]+)([^`\n]*)/g),
  ]);
  const names = [...new Set(quoted.map(([, name]) => name))];
  expect(names).toEqual(expect.arrayContaining(['start', 'do', 'submit', 'doctor', 'day', 'run']));
  for (const name of names) {
    const help = await w.qa([name, '--help']);
    expect(help.exit, help.text).toBe(0);
    const flags = quoted.flatMap(([, one, rest]) => (one === name ? (rest.match(/--[a-z][a-z-]*/g) ?? []) : []));
    for (const flag of flags) expect(help.stdout, `qa ${name}`).toMatch(new RegExp(`^ +${flag}\\b`, 'm'));
  }
});

test('each skill and role is short', () => {
  for (const path of TEXTS) expect(read(path).length, path).toBeLessThanOrEqual(2500);
});
