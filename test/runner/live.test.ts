import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { workspace } from '../support/cli.ts';
import { PASSWORD, startApp } from './app.ts';

let app, project;

beforeAll(async () => {
  app = await startApp();
  const profile = `environments: { local: { url: "${app.url}" } }
secrets: .qa/secrets.env
actors:
  ann: { login: [{ api: POST /login, form: { name: ann, password: "{{secret.PASSWORD}}" } }] }
  admin: { login: [{ api: POST /login, form: { name: admin, password: "{{secret.PASSWORD}}" } }] }
`;
  project = workspace({ '.qa/profile.yaml': profile, '.qa/secrets.env': `PASSWORD='${PASSWORD}'\n` });
});
afterAll(() => Promise.all([app.close(), project.close()]));

/** Runs live steps, each with all the time that a busy machine needs. */
const live = (...steps) =>
  project.qa(['do', '-'], { stdin: JSON.stringify(steps.map((step) => ({ within: '60s', ...step }))) });
const firstNumber = (run) => /^\d+/.exec(run.stdout)[0];
const nextId = () => Math.max(0, ...[...app.notes.values()].map(({ id }) => id)) + 1;

async function keptAndReplayedTwice(id, from) {
  const kept = await project.qa(['keep', id, '--from', from, '--out', `${id}.qa.yaml`]);
  expect(kept.exit, kept.text).toBe(0);
  const replays = await Promise.all([1, 2].map(() => project.qa(['replay', `${id}.qa.yaml`])));
  for (const { exit, text } of replays) expect(exit, text).toBe(0);
  return readFileSync(join(project.dir, `${id}.qa.yaml`), 'utf8');
}

test('an api step shows its reply, folds a large one, and says how to see the rest', async () => {
  expect((await project.qa(['api', 'GET /count/a'])).stdout).toMatch(
    /^\d+ ok api GET \/count\/a: 200\n {2}\{count:1\}\n$/,
  );
  const large = await project.qa(['api', 'GET /rows/5000']);
  expect(large.stdout.length).toBeLessThan(900);
  expect(large.stdout).toMatch(/5000 in all.*show/);
  expect((await project.qa(['api', 'GET /rows/5000', '--show', '$[4999].id'])).stdout).toContain('\n  4999\n');
});

test('a batch stops at its first failure, and an actor stays until another is named', async () => {
  const me = (name) => ({ api: 'GET /api/me', json: { '$.name': name } });
  const run = await live(
    { ...me('ann'), as: 'ann' },
    me('ann'),
    { ...me('admin'), as: 'admin' },
    { api: 'POST /status/400' },
    me('x'),
  );
  expect(run.stdout.match(/^\d+ \w+/gm).map((head) => head.split(' ')[1])).toEqual(['ok', 'ok', 'ok', 'FAIL']);
  expect([run.exit, run.stdout]).toEqual([1, expect.stringContaining('Not reached: 1 step')]);
});

test('a wrong guess at an address holds up a write, but not the next guess', async () => {
  // With `within`, a GET that fails would be repeated until the time is up.
  const guesses = [404, 200, 403].map((status) => ({ api: `GET /status/${status}`, within: undefined }));
  const run = await live(...guesses, { api: 'POST /status/200' }, { api: 'GET /status/200' });
  expect(run.stdout.match(/^\d+ \w+/gm).map((head) => head.split(' ')[1])).toEqual(['FAIL', 'ok', 'FAIL']);
  expect([run.exit, run.stdout]).toEqual([1, expect.stringContaining('Not reached: 2 steps')]);
});

test('kept api steps make their own name and use their own id, and pass twice', async () => {
  const id = nextId();
  const run = await live(
    { api: 'POST /api/notes', as: 'anonymous', body: { title: 'Green tea' }, status: 201 },
    { api: `PATCH /api/notes/${id}`, body: { stars: id } },
    { api: `GET /api/notes/${id}`, json: { '$.title': 'Green tea', '$.id': id, '$.stars': id } },
    { api: `GET /rows/${id}`, json: { $: { length: id } } },
    { api: 'POST /login', form: { name: 'bob', password: PASSWORD } },
  );
  expect(run.exit, run.text).toBe(0);
  const yaml = await keptAndReplayedTwice('by-api', firstNumber(run));
  expect(app.notes.size).toBe(3);
  expect(yaml).toContain('/api/notes/{{note}}');
  // The same number where it is no id of a note, and a name that logs in, stay as they are.
  for (const kept of [`stars: ${id}`, `/rows/${id}`, 'name: bob,', '{{secret.PASSWORD}}']) expect(yaml).toContain(kept);
  expect(yaml).not.toContain('scones');
});

test('kept browser steps take their id from the address that the form led to, and pass twice', async () => {
  const id = nextId();
  await live({ open: '/notes', as: 'ann' });
  const run = await live(
    { fill: 'textbox "Title"', with: 'Oolong' },
    { click: 'button "Add note"' },
    { see: 'heading "Oolong"' },
    { api: `GET /api/notes/${id}`, json: { '$.title': 'Oolong' } },
  );
  expect(run.stdout).toContain(`click button "Add note": POST /notes 303 → /notes/${id}`);
  const yaml = await keptAndReplayedTwice('by-page', firstNumber(run));
  expect(yaml).toMatch(/open: \/notes\n.*\{\{uid\}\}.*\/api\/notes\/\{\{note\}\}/s);
});

test('steps with no check are not kept', async () => {
  const run = await live({ open: '/notes' });
  const kept = await project.qa(['keep', 'empty', '--from', firstNumber(run)]);
  expect([kept.exit, kept.stderr]).toEqual([2, expect.stringContaining('no check')]);
});

test('a scenario that stops leaves its page live, with its actor and its variables', async () => {
  const scenario = `scenarios:
  - id: stops
    as: admin
    timeout: 60s
    steps:
      - { api: GET /count/stops, save: { turn: $.count } }
      - open: /notes
      - { fill: textbox "Title", with: "half done 1" }
      - api: POST /status/400
`;
  expect((await project.qa(['do', '-'], { stdin: scenario })).exit).toBe(1);
  const run = await live({ see: 'textbox "Title"', value: 'half done {{turn}}' }, { see: 'button "Purge"' });
  expect(run.exit, run.text).toBe(0);
});
