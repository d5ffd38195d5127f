import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { findBrowser } from '../../src/runner/browser/find.ts';
import { workspace } from '../support/cli.ts';
import { byId, PASSWORD, startApp } from './app.ts';

const byForm = (name, password = '{{secret.PASSWORD}}') =>
  `[{ api: POST /login, form: { name: ${name}, password: "${password}" } }]`;
const whoami = (name) => `{ api: GET /api/me, json: { $.name: ${name} } }`;
const inBrowser = (name) => `
      - { open: /login, within: 60s }
      - { fill: textbox "Name", with: ${name}, within: 60s }
      - { fill: label "Password", with: "{{secret.PASSWORD}}", within: 60s }
      - { click: button "Sign in", sends: POST /login 303, within: 60s }`;

const PROFILE = `
actors:
  ann: { login: ${byForm('ann')}, whoami: ${whoami('ann')} }
  admin: { login: ${byForm('admin')} }
  impostor: { login: ${byForm('bob')}, whoami: ${whoami('admin')} }
  locked: { login: ${byForm('locked', 'wrong')} }
  bearer:
    login: [{ api: GET /count/token, save: { ticket: $.count } }]
    headers: { X-Ticket: "t{{ticket}}" }
  cleo:
    login: ${inBrowser('cleo')}
    whoami: { see: 'text "Hello, cleo"', within: 60s }
  sso: { handover: /sso, whoami: ${whoami('sso')} }
`;

let app, project;
beforeAll(async () => {
  app = await startApp();
  project = workspace(
    { '.qa/profile.yaml': `environments: { local: { url: "${app.url}" } }${PROFILE}` },
    { env: { PASSWORD } },
  );
});
beforeEach(() => void app.seen.splice(0));
afterAll(() => Promise.all([app.close(), project.close()]));

const replay = (scenarios, ...flags) => {
  project.write('s.qa.yaml', `defaults: { timeout: 60s }\nscenarios:${scenarios}`);
  return project.qa(['replay', 's.qa.yaml', '--json', ...flags]);
};
const loginsOf = (name) =>
  app.seen.filter(({ line, body }) => line === 'POST /login' && body.includes(`name=${name}&`)).length;

test('each actor logs in once, a failed login is not tried again, and the wrong user blocks', async () => {
  const rows = 'matrix: { n: [1, 2, 3] }';
  const results = byId(
    await replay(`
  - { id: ann, as: ann, ${rows}, steps: [${whoami('ann')}, { api: GET /api/me, as: admin, json: { $.name: admin } }] }
  - { id: nobody, steps: [{ api: GET /api/me, status: 401 }] }
  - { id: bearer, as: bearer, ${rows}, steps: [{ api: GET /echo, json: { $.headers.x-ticket: t1 } }] }
  - { id: impostor, as: impostor, steps: [api: GET /count/impostor] }
  - { id: locked, as: locked, ${rows}, steps: [api: GET /rows/1] }
  - { id: sso, as: sso, steps: [api: GET /rows/1] }
`),
  );
  expect([results.ann, results.nobody, results.bearer].map(({ outcome }) => outcome)).toEqual(['pass', 'pass', 'pass']);
  expect(['ann', 'admin', 'locked'].map(loginsOf)).toEqual([1, 1, 1]);
  expect(results.impostor).toMatchObject({ outcome: 'blocked', blockedBy: 'identity' });
  expect(app.times('GET /count/impostor')).toBe(0);
  expect(results.locked.reason).toBe('locked could not log in: expected status 2xx, got 401');
  expect(results.sso).toMatchObject({ outcome: 'blocked', reason: expect.stringContaining('qa login sso') });
});

test('a login that ends midway voids that scenario, one that logs out does not, and the next logs in again', async () => {
  const run = await replay(
    `
  - { id: expires, as: ann, steps: [api: POST /api/expire, { api: GET /api/me, status: 401 }] }
  - { id: logs-out, as: ann, steps: [api: POST /logout, { api: GET /api/me, status: 401 }] }
  - { id: after, as: ann, steps: [${whoami('ann')}] }
`,
    ...['--workers', '1'],
  );
  expect(run.json.results.map(({ outcome }) => outcome)).toEqual(['blocked', 'pass', 'pass']);
  expect(run.json.results[0].reason).toContain('whoami no longer confirms ann');
});

test('api steps and the page are the same user, with a Secure cookie over HTTP, and a control must see the target', async () => {
  const absent = (target) =>
    `[open: /notes, { absent: ${target}, anchor: heading "Notes", control: admin, within: 60s }]`;
  const run = await replay(`
  - { id: page-to-api, as: cleo, matrix: { n: [1, 2] }, steps: [${whoami('cleo')}] }
  - id: api-to-page
    steps: [open: /notes, ${byForm('dana').slice(1, -1)}, reload: true, see: 'text "Hello, dana"']
  - { id: controlled, as: ann, steps: ${absent('button "Purge"')} }
  - { id: misspelt, as: ann, steps: ${absent('button "Prge"').replace('60s', '3s')} }
`);
  expect(run.json.results.slice(0, 4).map(({ outcome, reason }) => outcome + reason)).toEqual(Array(4).fill('pass'));
  expect(byId(run).misspelt.outcome).not.toBe('pass');
  expect(loginsOf('cleo')).toBe(1);
});

test('a saved login is used while it lasts, lies outside the project, and can be forgotten', async () => {
  const scenario = `\n  - { id: a, as: ann, steps: [${whoami('ann')}] }`;
  const saved = await project.qa(['login', 'ann', '--json']);
  expect(saved.json.file.startsWith(project.env.QA_HOME)).toBe(true);
  expect(statSync(saved.json.file).mode & 0o077).toBe(0);
  expect([(await replay(scenario)).exit, loginsOf('ann')]).toEqual([0, 1]);

  app.sessions.clear();
  expect([(await replay(scenario)).exit, loginsOf('ann')]).toEqual([0, 2]);

  await project.qa(['login', 'ann', '--forget']);
  const [refused, unknown] = await Promise.all([project.qa(['login', 'impostor']), project.qa(['login', 'nobody'])]);
  expect([refused.exit, unknown.exit]).toEqual([3, 2]);
  expect(readdirSync(join(project.env.QA_HOME, 'logins'))).toEqual([]);
});

test('a hand-over waits for the person, and later runs use the login that it saved', async () => {
  // The page stands for a second factor: it goes on once the test has confirmed it, as a person would on a phone.
  const asked = new Promise((resolve) => (app.routes['GET /second-factor'] = resolve));
  const logIn = `fetch('/login', { method: 'POST', body: new URLSearchParams(${JSON.stringify({ name: 'sso', password: PASSWORD })}) })`;
  app.routes['GET /sso'] = ({ html }) => html(`<script>fetch('/second-factor').then(() => ${logIn})</script>`);
  const me = app.routes['GET /api/me'];
  const refused = new Promise((resolve) => (app.routes['GET /api/me'] = (call) => resolve(me(call))));
  // The headless shell needs no screen, even when it is asked for a window.
  const env = { QA_BROWSER: findBrowser(undefined, process.env), DISPLAY: process.env.DISPLAY ?? ':none' };
  const login = project.qa(['login', 'sso'], { env });
  const [{ send }] = await Promise.race([
    Promise.all([asked, refused]),
    login.then(({ text }) => Promise.reject(text)),
  ]);
  send(200, {});
  expect(await login).toMatchObject({ exit: 0, stdout: expect.stringContaining('Saved the login of sso') });

  const scenario = `\n  - { id: a, as: sso, steps: [open: /notes, see: 'text "Hello, sso"'] }`;
  expect((await replay(scenario)).exit).toBe(0);
  app.sessions.clear();
  expect(byId(await replay(scenario)).a.reason).toBe(
    'the saved login of sso has ended; a person must run `qa login sso`',
  );
});
