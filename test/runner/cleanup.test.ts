import { afterAll, beforeAll, expect, test } from 'vitest';
import { workspace } from '../support/cli.ts';
import { byId, startApp } from './app.ts';

const FIXTURES = `
defaults: { timeout: 60s }
fixtures:
  note:
    setup: [{ api: POST /api/notes, body: { title: "n-{{uid}}" }, save: { note: $.id } }]
    teardown: [api: "DELETE /api/notes/{{note}}"]
  broken:
    setup: [{ api: POST /status/500, save: { thing: $.id } }]
    teardown: [api: "DELETE /things/{{thing}}"]
  unsaved:
    setup: [{ api: POST /status/201, save: { thing: $.id } }]
    teardown: [api: "DELETE /things/{{thing}}"]
`;

let app, project;
beforeAll(async () => ([app, project] = [await startApp(), workspace()]));
afterAll(() => Promise.all([app.close(), project.close()]));

const replay = (scenarios, ...flags) => {
  project.write('s.qa.yaml', `${FIXTURES}scenarios:${scenarios}`);
  return project.qa(['replay', 's.qa.yaml', '--base-url', app.url, '--json', ...flags]);
};

test('cleanup runs whatever the outcome, and what it could not remove is listed', async () => {
  const run = await replay(`
  - { id: rows, use: note, matrix: { n: [1, 2] }, steps: [{ api: "GET /api/notes/{{note}}", json: { $.title: "n-{{uid}}" } }] }
  - { id: fails, use: note, steps: [api: GET /status/400] }
  - { id: second-fixture-breaks, use: [note, broken], steps: [api: GET /rows/1] }
  - { id: deletes-it-itself, use: note, steps: [api: "DELETE /api/notes/{{note}}"] }
  - id: made-by-mistake
    steps: [{ api: POST /api/notes, body: { title: "x-{{uid}}" }, status: 403, save: { made: $.id } }]
    cleanup: [api: "DELETE /api/notes/{{made}}"]
  - id: rightly-refused
    steps: [{ api: POST /status/403, status: 403, save: { made: $.id } }]
    cleanup: [api: "DELETE /api/notes/{{made}}"]
  - { id: needs-the-unsaved, steps: [{ api: POST /status/403, status: 403, save: { made: $.id } }, api: "GET /rows/{{made}}"] }
  - { id: refused, use: note, steps: [api: GET /rows/1], cleanup: [api: DELETE /status/403] }
  - { id: never-saved, use: unsaved, steps: [api: GET /rows/1] }
`);
  expect(run.json.results.map(({ id, outcome, leftovers }) => [id, outcome, ...leftovers])).toEqual([
    ['rows', 'pass'],
    ['rows', 'pass'],
    ['fails', 'fail'],
    ['second-fixture-breaks', 'blocked'],
    ['deletes-it-itself', 'pass'],
    ['made-by-mistake', 'fail'],
    ['rightly-refused', 'pass'],
    ['needs-the-unsaved', 'blocked'],
    ['refused', 'pass', 'DELETE /status/403 (expected status 2xx, got 403)'],
    ['never-saved', 'blocked', expect.stringContaining('never saved')],
  ]);
  expect(run.json.results.slice(0, 2).map(({ row }) => row)).toEqual([{ n: 1 }, { n: 2 }]);
  expect(app.notes.size).toBe(0);
});

test('Ctrl-C stops the steps, cleans up, and reports what did not run as no pass', async () => {
  const reached = new Promise((resolve) => (app.routes['GET /hold'] = resolve));
  const running = replay(
    `
  - { id: done, steps: [api: GET /rows/1] }
  - { id: midway, use: note, steps: [api: GET /hold] }
  - { id: waiting, use: note, steps: [api: GET /count/waiting] }
`,
    ...['--workers', '1'],
  );
  await reached;
  expect(app.notes.size).toBe(1);
  running.child.kill('SIGINT');
  const run = await running;
  expect(run.json.results.map(({ outcome, reason }) => [outcome, reason])).toEqual([
    ['pass', ''],
    ['blocked', 'step 1: interrupted'],
    ['blocked', 'interrupted before it began'],
  ]);
  expect([run.exit, app.notes.size, app.times('GET /count/waiting')]).toEqual([3, 0, 0]);
});

test('a check on a page that Ctrl-C cuts short is no pass', async () => {
  const asked = new Promise((resolve) => (app.routes['GET /asked'] = ({ send }) => resolve(send(200, {}))));
  const running = replay(`
  - { id: lasting, steps: [open: /notes, { eval: "(fetch('/asked'), true)", stays: 60s }] }
`);
  await asked;
  running.child.kill('SIGINT');
  const run = await running;
  expect(run.json.results).toMatchObject([{ outcome: 'blocked', reason: 'step 2: interrupted' }]);
  expect(run.exit).toBe(3);
});

test('scenarios run side by side, and a serial one alone', async () => {
  const waiting = [];
  // Neither of a pair is answered before both have come.
  app.routes['GET /pair'] = ({ send }) =>
    waiting.push(send) === 2 && waiting.splice(0).map((answer) => answer(200, {}));
  const pair = (id) => `\n  - { id: ${id}, steps: [api: GET /pair, api: GET /count/${id}] }`;
  const alone =
    '\n  - { id: alone, serial: true, steps: [api: GET /count/alone, api: GET /rows/1, api: GET /count/alone] }';
  app.seen.length = 0;
  const run = await replay(pair('a') + pair('b') + alone + pair('c') + pair('d'), '--workers', '8');
  expect(run.exit).toBe(0);
  expect(app.seen.slice(4, 7).map(({ line }) => line)).toEqual(['GET /count/alone', 'GET /rows/1', 'GET /count/alone']);
});

test('an application that cannot be reached blocks, leaves nothing, and is told of once', async () => {
  const gone = await startApp();
  await gone.close();
  project.write(
    's.qa.yaml',
    `${FIXTURES}scenarios: [{ id: a, use: note, matrix: { n: [1, 2, 3] }, steps: [api: GET /x] }]`,
  );
  const flags = ['replay', 's.qa.yaml', '--base-url', gone.url];
  const [printed, json] = await Promise.all([project.qa(flags), project.qa([...flags, '--json'])]);
  expect(byId(json).a).toMatchObject({ outcome: 'blocked', blockedBy: 'unreachable', leftovers: [] });
  expect(printed.stdout.match(/cannot be reached/g)).toHaveLength(1);
  expect(printed.exit).toBe(3);
});

test('an eval in cleanup acts once, whatever it gives, and does not label the scenario', async () => {
  const evaluating = (id, step) => `\n  - { id: ${id}, steps: [open: /notes, url: /notes], cleanup: [${step}] }`;
  const run = await replay(
    evaluating('acts', `{ eval: "fetch('/count/undo').then(() => { document.body.remove(); })" }`) +
      evaluating('throws', '{ eval: nothing.here }'),
  );
  expect(run.json.results).toMatchObject([
    { outcome: 'pass', labels: [], leftovers: [] },
    { outcome: 'pass', labels: [], leftovers: [expect.stringContaining('nothing.here')] },
  ]);
  expect(app.times('GET /count/undo')).toBe(1);
});

test('what is left behind is told briefly, and once', async () => {
  const cleanup = `cleanup: [api: DELETE /status/403, api: "DELETE /status/403?{{uid}}=${'x'.repeat(500)}"]`;
  project.write(
    's.qa.yaml',
    `scenarios: [{ id: a, matrix: { n: [1, 2, 3, 4] }, steps: [api: GET /rows/1], ${cleanup} }]`,
  );
  const { stdout } = await project.qa(['replay', 's.qa.yaml', '--base-url', app.url]);
  expect(stdout.split('\n').filter((line) => line.includes('left behind'))).toEqual([
    'a left behind: DELETE /status/403 (expected status 2xx, got 403)',
    ...Array(2).fill(expect.stringMatching(/^.{100,160}got 403\)$/)),
    '2 more left behind, in --json',
  ]);
});
