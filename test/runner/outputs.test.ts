import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { findBrowser } from '../../src/runner/browser/find.ts';
import { workspace } from '../support/cli.ts';
import { startApp } from './app.ts';

const SCENARIOS = `defaults: { timeout: 60s }
scenarios:
  - { id: rows, matrix: { n: [1, 2, 3] }, steps: [{ api: "GET /rows/{{n}}", json: { $: { length: { lt: 3 } } } }] }
  - { id: controls, steps: [api: GET /rows/1, { api: GET /controls, text: "<ok>" }] }
  - { id: no-secret, steps: [api: "GET /echo?k={{secret.NOT_SET}}"] }
  - id: adds
    steps:
      - open: /notes
      - { fill: textbox "Title", with: "n-{{uid}}" }
      - { click: button "Add note", sends: POST /notes 303 }
      - see: heading "n-{{uid}}"
  - { id: says-saved, steps: [open: /lying, click: button "Save", see: text "Saved"] }
`;
const SAVE = "fetch('/status/500', { method: 'POST' }); document.querySelector('p').textContent = 'Saved'";

let app, project, server, whole;
const replay = (...flags) => project.qa(['replay', 's.qa.yaml', '--base-url', app.url, '--json', ...flags]);
const read = (path) => readFileSync(join(project.dir, path), 'utf8');
const gist = (run) => run.json.results.map(({ id, row, outcome, reason }) => ({ id, row, outcome, reason }));

beforeAll(async () => {
  app = await startApp();
  app.routes['GET /lying'] = ({ html }) => html(`<button onclick="${SAVE}">Save</button><p></p>`);
  project = workspace({ 's.qa.yaml': SCENARIOS }, { name: 'Мой проект [1]' });
  server = await chromium.launchServer({ executablePath: findBrowser(undefined, process.env), host: '127.0.0.1' });
  whole = await replay('--out', 'whole', '--junit', 'ci/junit.xml', '--ctrf', 'ci/ctrf.json');
  await Promise.all(
    [1, 2].map((n) => replay('--shard', `${n}/2`, '--out', `s${n}`, '--browser-server', server.wsEndpoint())),
  );
});
afterAll(() => Promise.all([app.close(), project.close(), server.close()]));

test('a page that says Saved over a 500 fails, with a picture, and its honest twin passes with none', () => {
  expect(gist(whole).map(({ outcome }) => outcome)).toEqual([
    'pass',
    'pass',
    'fail',
    'fail',
    'blocked',
    'pass',
    'fail',
  ]);
  expect(whole.exit).toBe(1);
  const [honest, lying] = whole.json.results.slice(-2);
  expect(honest.pictures).toEqual([]);
  expect(existsSync(join(project.dir, 'whole', lying.pictures[0].file))).toBe(true);
});

test('JUnit XML is valid with NUL and ESC in a failure, and shows nothing unsettled as green', () => {
  const xml = read('ci/junit.xml');
  expect(XMLValidator.validate(xml)).toBe(true);
  expect(xml).not.toMatch(/[^\P{Cc}\n\t]/u);
  const { testsuites } = new XMLParser({ ignoreAttributes: false, attributeNamePrefix: '' }).parse(xml);
  expect(testsuites).toMatchObject({ tests: '7', failures: '3', errors: '1' });
  const cases = Object.fromEntries(testsuites.testsuite.testcase.map((each) => [each.name, each]));
  expect(cases.controls.failure.message).toContain('a\\u0000b\\u001b[31m<c> & ]]>');
  expect(cases['says-saved'].failure.message).toContain('500');
  expect(cases['no-secret'].error.type).toBe('blocked');
  expect(Object.keys(cases['rows [n=1]'])).not.toContain('failure');
});

test('CTRF counts each outcome, and keeps its word', () => {
  const { reportFormat, results } = JSON.parse(read('ci/ctrf.json'));
  expect(reportFormat).toBe('CTRF');
  expect(results.summary).toMatchObject({ tests: 7, passed: 3, failed: 3, other: 1, skipped: 0, pending: 0 });
  expect(results.tests[4]).toMatchObject({ name: 'no-secret', status: 'other', rawStatus: 'blocked' });
});

test('two shards on a remote browser server give the results of one local run', async () => {
  const merged = await project.qa(['merge', 's2', 's1/results.json', '--out', 'all', '--json']);
  expect(gist(merged)).toEqual(gist(whole));
  expect(merged.exit).toBe(whole.exit);
  expect(existsSync(join(project.dir, 'all', merged.json.results.at(-1).pictures[0].file))).toBe(true);
});

test('a browser server that is gone blocks, and no local browser stands in', async () => {
  const gone = await startApp();
  await gone.close();
  const run = await replay('--shard', '6/7', '--browser-server', gone.url.replace('http', 'ws'));
  expect(gist(run)).toMatchObject([{ id: 'adds', outcome: 'blocked' }]);
});

test('a shard that is missing, repeated, foreign or damaged is refused', async () => {
  project.write('other.qa.yaml', 'scenarios: [{ id: a, steps: [api: GET /rows/1] }]');
  const empty = await project.qa([
    'replay',
    'other.qa.yaml',
    '--base-url',
    app.url,
    '--shard',
    '2/2',
    '--out',
    'foreign',
  ]);
  expect(empty.exit).toBe(0);
  project.write('cut.json', read('s2/results.json').slice(0, 500));
  const causes = {
    s1: 'Shard 2 of 2 is missing',
    's1 s1': 'again',
    's1 foreign': 'different runs',
    's1 cut.json': 'cut.json',
  };
  for (const [shards, cause] of Object.entries(causes)) {
    const run = await project.qa(['merge', ...shards.split(' ')]);
    expect(run).toMatchObject({ exit: 2, stderr: expect.stringContaining(cause) });
  }
});

test('a bad call is refused before anything is sent or written', async () => {
  const before = app.seen.length;
  for (const flags of [
    '--shard 3/2',
    '--workers 0',
    '--out s.qa.yaml/x',
    '--junit whole',
    '--junit s.qa.yaml',
    'typo.qa.yaml',
  ]) {
    const run = await replay(...flags.split(' '));
    expect([flags, run.exit, Object.keys(run.json.error)]).toEqual([flags, 2, ['code', 'message', 'next']]);
  }
  expect([app.seen.length, read('s.qa.yaml')]).toEqual([before, SCENARIOS]);
});
