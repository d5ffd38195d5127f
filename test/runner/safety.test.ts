import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { workspace } from '../support/cli.ts';
import { byId, PASSWORD, startApp } from './app.ts';

let app, sister, stranger, project;

beforeAll(async () => {
  [app, sister, stranger] = await Promise.all([startApp(), startApp(), startApp()]);
  const profile = `
environments:
  open: { url: "${app.url}", origins: ["${sister.url}"] }
  guarded: { url: "${app.url}", writes: deny }
prefer: open
actors:
  ann: { basic: [ann, "{{secret.PASSWORD}}"], headers: { X-Team: blue } }
  bob: { login: [{ api: POST /login, form: { name: bob, password: "{{secret.PASSWORD}}" } }] }
  sly: { login: [{ api: POST /api/notes, body: { title: c } }] }
`;
  project = workspace({ '.qa/profile.yaml': profile }, { env: { PASSWORD, SHORT: 'pass' } });
});

afterAll(() => Promise.all([app, sister, stranger, project].map((each) => each.close())));

const replay = (text, ...flags) => {
  project.write('s.qa.yaml', `defaults: { timeout: 60s }\n${text}`);
  return project.qa(['replay', 's.qa.yaml', ...flags]);
};

test("requests reach only the environment's origins, and credentials follow no redirect to another", async () => {
  const results = byId(
    await replay(
      `scenarios:
  - { id: direct, steps: [api: "GET ${stranger.url}/echo"] }
  - { id: redirected, as: ann, steps: [api: "GET /redirect?to=${stranger.url}/echo"] }
  - { id: by-variable, vars: { next: "${stranger.url}/echo" }, steps: [api: "GET {{next}}"] }
  - { id: sister, as: ann, steps: [api: "GET /redirect?to=${sister.url}/echo"] }
  - { id: home, as: ann, steps: [api: "GET /redirect?to=/rows/7"] }
  - { id: command, steps: [run: ["${process.execPath}", -e, "fs.writeFileSync('ran', '')"]] }
`,
      '--json',
    ),
  );
  for (const id of ['direct', 'redirected', 'by-variable']) {
    expect(results[id]).toMatchObject({
      outcome: 'blocked',
      reason: expect.stringContaining('outside the environment'),
    });
  }
  expect(stranger.seen).toEqual([]);
  expect([results.sister.outcome, results.home.outcome]).toEqual(['pass', 'pass']);
  expect(Object.keys(sister.seen[0].headers).join()).not.toMatch(/authorization|x-team/);
  expect(app.seen.find(({ line }) => line === 'GET /rows/7').headers).toMatchObject({ 'x-team': 'blue' });
  expect(results.command).toMatchObject({ outcome: 'blocked', reason: expect.stringContaining('commands: allow') });
  expect(existsSync(join(project.dir, 'ran'))).toBe(false);
});

test('writes: deny stops writes from the API and from the page, and lets reads and logins through', async () => {
  const run = await replay(
    `scenarios:
  - { id: api, steps: [{ api: POST /api/notes, body: { title: a } }] }
  - id: page
    steps: [open: /notes, { fill: textbox "Title", with: b }, { click: button "Add note", sends: POST /notes }]
  - { id: read, steps: [api: GET /api/notes, open: /notes, see: heading "Notes"] }
  - { id: logs-in, as: bob, steps: [{ api: GET /api/me, json: { $.name: bob } }] }
  - { id: writes-in-login, as: sly, steps: [api: GET /api/notes] }
`,
    ...['--environment', 'guarded', '--json'],
  );
  expect(run.json.results.map(({ outcome }) => outcome)).toEqual(['blocked', 'blocked', 'pass', 'pass', 'blocked']);
  expect(run.exit).toBe(3);
  expect(app.seen.filter(({ line }) => line.startsWith('POST'))).toMatchObject([{ line: 'POST /login' }]);
});

test('a password that is echoed, in any disguise and across a cut, is in no output and no file', async () => {
  const issued = '87f1c0eb5739a5c673f4b25c2c90f68d06446200';
  const token = 'k7Qz0p2Lr9Xw4Vb8Nn3M';
  app.routes['POST /token'] = ({ send }) => send(200, { access_token: token });
  app.routes['POST /users/ann/tokens'] = ({ send }) => send(201, { id: 'a1b2c3d4e5f6a7b8c9d0e1', sha1: issued });
  app.routes['GET /straddle'] = ({ send }) =>
    send(500, `${'x '.repeat(345)}${PASSWORD}${' y'.repeat(1640)}${PASSWORD}`);
  const scenarios = `scenarios:
  - id: everywhere
    as: ann
    steps:
      - api: POST /users/ann/tokens
      - { api: POST /token, save: { t: $.access_token } }
      - { api: "POST /echo?q={{secret.PASSWORD}}&r={{t}}", body: { nested: "{{secret.PASSWORD}}" }, text: nothing }
  - { id: form, steps: [{ api: POST /echo, form: { a: "{{secret.PASSWORD}}" }, json: { $.body: "{{secret.PASSWORD}}" } }] }
  - { id: straddle, steps: [api: GET /straddle] }
  - { id: short, steps: [api: "GET /echo?q={{secret.SHORT}}"] }
`;
  const files = ['--out', 'out', '--junit', 'out/junit.xml', '--ctrf', 'out/ctrf.json'];
  const [printed, json] = [await replay(scenarios, ...files), await replay(scenarios, '--json')];
  const stored = readdirSync(join(project.dir, 'out')).map((name) =>
    readFileSync(join(project.dir, 'out', name), 'utf8'),
  );
  expect(stored).toHaveLength(3);
  const basic = Buffer.from(`ann:${PASSWORD}`).toString('base64');
  for (const text of [printed.text, json.text, ...stored]) {
    for (const piece of ['gr33n', 'scones', basic.slice(8, 24), token, issued]) expect(text).not.toContain(piece);
  }
  expect(app.seen.some(({ headers }) => headers.authorization === `Basic ${basic}`)).toBe(true);
  expect(json.json.results.map(({ outcome }) => outcome)).toEqual(['fail', 'fail', 'fail', 'pass']);
  expect(printed.stdout).toContain('pass short');
  expect(json.text).toContain('a1b2c3d4e5f6a7b8c9d0e1');
});
