import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { workspace } from '../support/cli.ts';
import { startTrap } from '../support/trap.ts';

const PASSWORD = 'gr33n "tea" & scones/42';

const DATABASE = `new Promise((resolve) => Object.assign(indexedDB.open('app'), {
  onupgradeneeded: ({ target }) => target.result.createObjectStore('login'),
  onsuccess: ({ target }) => resolve(target.result.transaction('login', 'readwrite').objectStore('login')),
}))`;
const inDatabase = (call) =>
  `${DATABASE}.then((store) => new Promise((resolve) => { const asked = store.${call}; store.transaction.oncomplete = () => resolve(asked.result) }))`;

/** How a page keeps its user, and how it reads that back. */
const STORES = {
  cookie: [`document.cookie = 'user=' + user`, 'document.cookie.slice(5)'],
  local: ['localStorage.user = user', 'localStorage.user'],
  session: ['sessionStorage.user = user', 'sessionStorage.user'],
  indexed: [inDatabase(`put(user, 'user')`), inDatabase(`get('user')`)],
};
const NAMES = Object.keys(STORES);

const pageOf = ([
  keep,
  read,
]) => `<h1 id="head"></h1><input id="field" aria-label="Name"><button>Sign in</button><script>
  const greet = async () => (head.textContent = 'Hello, ' + ((await ${read}) || 'stranger'));
  document.querySelector('button').onclick = async () => { const user = field.value; await (${keep}); await send('POST', '/api/status/200'); greet() };
  greet()</script>`;

const ECHO = `<input id="field" type="password" aria-label="Password"><p id="out"></p><button id="go">Go</button><script>
  go.onclick = () => {
    const { value } = field;
    console.error('Refused', value);
    out.innerHTML = '<b role="alert"></b> <a href="#"></a> <input aria-label="Copy">';
    out.firstChild.textContent = 'Wrong: ' + value;
    out.children[1].textContent = 'x '.repeat(22) + value;
    out.lastChild.value = value;
    document.title = value;
    history.pushState(0, '', '?next=' + encodeURIComponent(value));
    fetch('/api/status/422?' + new URLSearchParams({ q: value }), { method: 'POST', body: JSON.stringify({ echo: value, basic: btoa('ann:' + value) }) });
    alert(value);
    throw new Error(value);
  }</script>`;

const actor = (store) => `
  ${store}:
    login:
      - { open: /${store}, within: 60s }
      - { fill: textbox "Name", with: ${store}, within: 60s }
      - { click: button "Sign in", within: 60s }
      - { see: 'heading "Hello, ${store}"', within: 60s }`;

let app, project;
beforeAll(async () => {
  app = await startTrap({
    '/echo': ECHO,
    ...Object.fromEntries(NAMES.map((name) => [`/${name}`, pageOf(STORES[name])])),
  });
  const profile = `environments: { local: { url: "${app.url}" } }\nactors:${NAMES.map(actor).join('')}`;
  project = workspace({ '.qa/profile.yaml': profile }, { env: { PASSWORD } });
});
afterAll(() => Promise.all([app.close(), project.close()]));

test('a login in a cookie, localStorage, sessionStorage or IndexedDB is restored, and reaches nobody else', async () => {
  const greeted = (as, store, name) =>
    `\n  - { id: ${as}-${store}, as: ${as}, steps: [open: /${store}, see: 'heading "Hello, ${name}"'] }`;
  const scenarios = NAMES.map((store) => greeted(store, store, store) + greeted('anonymous', store, 'stranger'));
  project.write('s.qa.yaml', `defaults: { timeout: 60s }\nscenarios:${scenarios.join('')}`);
  const run = await project.qa(['replay', 's.qa.yaml']);
  expect(run.stdout).toContain('8 passed');
  expect(app.seen.filter((line) => line.startsWith('POST'))).toHaveLength(NAMES.length);
});

test('a password that a page echoes everywhere is in no output and no file', async () => {
  const steps = `[
    { open: /echo, within: 60s },
    { fill: label "Password", with: "{{secret.PASSWORD}}", within: 60s },
    { click: button "Go", sends: POST /api/status/422 422, within: 60s },
    LAST ]`;
  const lasts = [
    'see: alert, text: Welcome',
    'click: link "x x"',
    'url: /home',
    'see: textbox "Copy", value: a',
    'eval: field.value, is: a',
  ];
  const scenarios = lasts.map(
    (last, id) => `{ id: s${id}, steps: ${steps.replace('LAST', `{ ${last}, within: 1ms }`)} }`,
  );
  project.write('s.qa.yaml', `{ scenarios: [${scenarios}] }`);
  const replayed = await project.qa(['replay', 's.qa.yaml', '--out', 'out', '--junit', 'out/junit.xml']);
  const live = await project.qa(['do', '-'], { stdin: steps.replace('LAST', '{ eval: field.value }') });
  const view = await project.qa(['look']);
  expect([replayed.exit, live.exit]).toEqual([1, 0]);
  expect(view.stdout).toContain('alert: Wrong: ');

  const files = readdirSync(project.dir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const stored = files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'latin1'));
  for (const text of [replayed.text, live.text, view.text, ...stored]) {
    for (const piece of ['gr33n', 'scones', btoa(`ann:${PASSWORD}`).slice(8, 24)]) expect(text).not.toContain(piece);
  }
});
