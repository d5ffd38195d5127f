import { afterAll, beforeAll, expect, test } from 'vitest';
import { workspace } from '../support/cli.ts';
import { PASSWORD, startApp } from './app.ts';

const links = (...hrefs) =>
  hrefs.map((href) => `<p><a href="${href}">Go to ${href.replace(/\W/g, '')}</a></p>`).join('');

let app, other, project;

beforeAll(async () => {
  [app, other] = await Promise.all([startApp(), startApp()]);
  const pages = {
    '/home': links('/throws', '/picture', '/gone', '/tracks', '/item/1', '/item/2', '/logout', `${other.url}/notes`),
    '/throws': '<script>throw new Error("teapot is null")</script>',
    '/picture': '<img src="/lost.png">',
    '/tracks': '<script>fetch("/api/notes", { method: "POST", body: "{}" }).catch(() => {})</script>',
    '/no-audit': '<script>Object.defineProperty(window, "axe", { value: null })</script>',
    '/item/*': 'An item',
    '/well': links('/item/1', '/notes'),
  };
  for (const [path, body] of Object.entries(pages))
    app.routes[`GET ${path}`] = ({ html }) => html(`<h1>Page</h1>${body}`);
  const login = '[{ api: POST /login, form: { name: ann, password: "{{secret.PASSWORD}}" } }]';
  project = workspace({ '.qa/profile.yaml': `actors: { ann: { login: ${login} } }` }, { env: { PASSWORD } });
});
afterAll(() => Promise.all([app, other, project].map((each) => each.close())));

test('smoke finds errors, broken requests and violations, and writes nothing', async () => {
  const run = await project.qa(['smoke', `${app.url}/home`, '--json']);
  const pages = Object.fromEntries(run.json.pages.map((page) => [page.path, page]));
  expect(run.json.pages.map(({ path, outcome }) => `${outcome} ${path}`)).toEqual([
    'pass /home',
    'fail /throws',
    'fail /picture',
    'fail /gone',
    'pass /tracks',
    'pass /item/1',
  ]);
  expect(pages['/throws'].errors).toEqual([expect.stringContaining('teapot is null')]);
  expect(pages['/picture'].brokenRequests).toEqual(['GET /lost.png 404']);
  expect(pages['/picture'].accessibility.join()).toContain('image-alt');
  expect(run.exit).toBe(1);
  expect([...app.seen.filter(({ line }) => /^POST|logout/.test(line)), ...other.seen]).toEqual([]);
});

test('a sound application passes as a logged-in actor, and pages past the limit are counted', async () => {
  const run = await project.qa(['smoke', `${app.url}/well`, '--as', 'ann', '--strict', '--pages', '2']);
  expect(run.stdout).toBe('pass /well\npass /item/1\n2 passed. 1 more page not visited; --pages raises the limit\n');
  expect(app.seen.findLast(({ line }) => line === 'GET /item/1').headers.cookie).toContain('sid=');
  expect(run.exit).toBe(0);
});

test('a page that cannot be audited is blocked with --strict, and otherwise passes with a note', async () => {
  const smoke = (...flags) => project.qa(['smoke', `${app.url}/no-audit`, '--json', ...flags]);
  const [strict, lenient] = [await smoke('--strict'), await smoke()];
  expect(strict.json.pages).toMatchObject([{ outcome: 'blocked', reason: 'axe-core could not read the page' }]);
  expect(lenient.json.pages).toMatchObject([{ outcome: 'pass', notes: [expect.stringContaining('no audit')] }]);
  expect([strict.exit, lenient.exit]).toEqual([3, 0]);
});

test('a page that opened and was not read to the end is no pass', async () => {
  // The audit's own script makes this request, and stands still until it is answered.
  const wait = 'const request = new XMLHttpRequest(); request.open("GET", "/auditing", false); request.send()';
  app.routes['GET /cut-short'] = ({ html }) =>
    html(
      `<h1>Page</h1><script>Object.defineProperty(window, "axe", { configurable: true, set() { delete window.axe; ${wait} } })</script>`,
    );
  app.routes['GET /auditing'] = ({ send }) => {
    running.child.kill('SIGINT');
    send(200, {});
  };
  const running = project.qa(['smoke', `${app.url}/cut-short`, '--json']);
  const run = await running;
  expect(run.json.pages).toMatchObject([{ outcome: 'blocked', reason: 'interrupted' }]);
  expect(run.exit).toBe(3);
});
