import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { firstProfile } from '../../src/profile/first-profile.ts';
import { profileJsonSchema } from '../../src/profile/json-schema.ts';
import { parseProfile } from '../../src/profile/parse.ts';
import { scenarioJsonSchema } from '../../src/scenario/json-schema.ts';
import { parseScenarios } from '../../src/scenario/load.ts';
import { ROOT } from '../support/cli.ts';

const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const examplesIn = (path) => [...read(path).matchAll(/```yaml\n(.*?)```/gs)].map(([, text]) => text);
const validator = (schema) =>
  new Ajv({ strictTuples: false, validateFormats: false }).compile(JSON.parse(JSON.stringify(schema)));

test('real scenario files and those of the manual load, and fit the schema; mistakes do not', () => {
  const fits = validator(scenarioJsonSchema());
  const shop = ['coupons', 'checkout'].map((name) => read(`examples/shop/scenarios/${name}.qa.yaml`));
  const manual = examplesIn('docs/scenarios.md').filter((text) => /^scenarios:/m.test(text));
  expect(manual).not.toEqual([]);
  for (const text of [...shop, ...manual]) {
    expect(parseScenarios(text)).not.toEqual([]);
    expect(fits(parse(text)), JSON.stringify(fits.errors?.at(-1))).toBe(true);
  }
  for (const step of [
    { clik: 'button' },
    { absent: 'dialog' },
    { open: '/', sends: 1 },
    { see: 'row', state: 'happy' },
  ]) {
    expect(fits({ scenarios: [{ id: 'a', steps: [step] }] })).toBe(false);
  }
});

test('real profiles and those of the manual load, and fit the schema; mistakes do not', () => {
  const fits = validator(profileJsonSchema());
  const remote = { kind: 'github', url: 'https://github.com', project: 'team/shop' };
  const first = firstProfile({
    application: { url: 'http://localhost:1' },
    remote,
    tests: { runner: 'pytest', dir: 't' },
    secretNames: [],
  });
  for (const text of [read('examples/shop/.qa/profile.yaml'), first, ...examplesIn('docs/profile.md')]) {
    expect(parseProfile(text, 'profile.yaml').profile.contract).toBe(1);
    expect(fits(parse(text)), JSON.stringify(fits.errors?.at(-1))).toBe(true);
  }
  for (const profile of [
    { enviroments: {} },
    { cases: 'some' },
    { environments: { local: {} } },
    { actors: { a: { basic: ['a'] } } },
  ]) {
    expect(fits(profile)).toBe(false);
  }
});
