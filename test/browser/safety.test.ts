import { afterAll, beforeAll, expect, test } from 'vitest';
import { workspace } from '../support/cli.ts';
import { serve } from '../support/serve.ts';

const WRITES = {
  fetch: `fetch('write', { method: 'POST' })`,
  beacon: `navigator.sendBeacon('write')`,
  worker: `new Worker('worker.js')`,
  popup: `popup.submit()`,
  frame: `frames[0].postMessage(1, '*')`,
};

let app, stranger, project;
const seen = [];
const heard = [];
beforeAll(async () => {
  stranger = await serve(({ url, headers }, response) => {
    heard.push({ url, headers });
    response.writeHead(200, { 'content-type': 'text/html' }).end(`<h1>Stranger</h1>
      <script>onmessage = () => fetch('${app.url}/shop/write', { method: 'POST' })</script>`);
  });
  const other = stranger.url.replace('127.0.0.1', 'localhost');
  const buttons = Object.entries(WRITES).map(([name, script]) => `<button onclick="${script}">${name}</button>`);
  const pages = {
    '/shop/cart': `<h1>Cart</h1><a href="away">Away</a><img src="${other}/pixel" alt="">`,
    '/shop/writes': `${buttons.join('')}<form id="popup" method="post" action="write" target="_blank"></form><iframe src="${other}/frame"></iframe>`,
    '/shop/worker.js': `fetch('write', { method: 'POST' })`,
  };
  app = await serve(({ method, url, headers }, response) => {
    seen.push({ line: `${method} ${url}`, headers });
    if (url === '/shop/away') return response.writeHead(302, { location: `${other}/landing` }).end();
    response.setHeader('access-control-allow-origin', '*');
    response
      .writeHead(200, { 'content-type': url.endsWith('.js') ? 'text/javascript' : 'text/html' })
      .end(pages[url] ?? 'ok');
  });
  project = workspace({
    '.qa/profile.yaml': `environments: { open: { url: "${app.url}/shop" }, guarded: { url: "${app.url}/shop", writes: deny } }
actors: { ann: { basic: [ann, green-tea-42], headers: { X-Team: blue } } }`,
  });
});
afterAll(() => Promise.all([app.close(), stranger.close(), project.close()]));

async function replay(environment, scenarios) {
  seen.length = heard.length = 0;
  project.write('s.qa.yaml', `defaults: { timeout: 60s }\nscenarios:${scenarios}`);
  return (await project.qa(['replay', 's.qa.yaml', '--environment', environment, '--json'])).json.results;
}

test("a path opens under the base URL, no other origin opens, and an actor's headers reach no other", async () => {
  const [outside, away] = await replay(
    'open',
    `
  - { id: outside, steps: [open: "${stranger.url}/direct", see: heading] }
  - { id: away, as: ann, steps: [open: /cart, url: /cart, click: link "Away", see: heading "Stranger"] }`,
  );
  expect(outside).toMatchObject({ outcome: 'blocked', reason: expect.stringContaining('outside the environment') });
  expect(away.outcome).toBe('pass');
  expect(seen[0]).toMatchObject({
    line: 'GET /shop/cart',
    headers: { 'x-team': 'blue', authorization: expect.any(String) },
  });
  expect(heard.map(({ url }) => url)).toContain('/landing');
  expect(heard.map(({ url }) => url)).not.toContain('/direct');
  expect(heard.flatMap(({ headers }) => Object.keys(headers)).join()).not.toMatch(/authorization|x-team|traceparent/);
});

test('writes: deny stops a fetch, a beacon, a worker, a popup and a foreign frame, which all write without it', async () => {
  const scenario = `
  - id: writes
    matrix: { way: [${Object.keys(WRITES)}] }
    steps: [open: /writes, see: frame "iframe" >> heading, { click: 'button "{{way}}"', sends: "POST /write STATUS" }]`;
  const both = (status) => scenario.replace(' STATUS', status);
  const writes = () => seen.filter(({ line }) => line.endsWith('/write')).length;
  const allowed = await replay('open', both(' 200'));
  expect([allowed.map(({ outcome, reason }) => outcome + reason), writes()]).toEqual([Array(5).fill('pass'), 5]);
  const denied = await replay('guarded', both(''));
  expect([denied.map(({ outcome }) => outcome), writes()]).toEqual([Array(5).fill('blocked'), 0]);
});

test('a matrix gives each row its own browser settings', async () => {
  const rows = await replay(
    'open',
    `
  - id: settings
    matrix: { viewport: [mobile, desktop], timezone: [UTC, Asia/Tokyo] }
    steps:
      - open: /cart
      - { eval: "Intl.DateTimeFormat().resolvedOptions().timeZone", is: "{{timezone}}" }
      - { eval: "innerWidth < 600 ? 'mobile' : 'desktop'", is: "{{viewport}}" }`,
  );
  expect(rows.map(({ outcome }) => outcome)).toEqual(Array(4).fill('pass'));
});
