import { expect, onTestFinished, test } from 'vitest';
import { workspace } from '../support/cli.ts';
import { freePort } from '../support/programs.ts';
import { serve } from '../support/serve.ts';

const ORDER = `<button onclick="this.after('Ordered')">Order</button>`;
const BANNER = `<div style="position:fixed;inset:0;background:#fff"><button onclick="this.parentNode.remove()">Accept cookies</button></div>`;

test('a tool quirk clicks a banner away, and labels only the pass that needed it', async () => {
  const server = await serve(({ url }, response) => {
    response
      .writeHead(200, { 'content-type': 'text/html' })
      .end(`<main>${ORDER}</main>${url === '/covered' ? BANNER : ''}`);
  });
  const scenarios = ['covered', 'plain'].map((id) => ({
    id,
    steps: [{ open: `/${id}` }, { click: 'button "Order"' }, { see: 'main', text: 'Ordered' }],
  }));
  const accept = { click: 'button "Accept cookies"' };
  const [open, ...order] = scenarios[0].steps;
  scenarios.push(
    { id: 'accepts-first', steps: [open, accept, ...order] },
    { id: 'accepts-last', steps: [open, ...order, accept] },
  );
  const space = workspace({
    '.qa/quirks.yaml': `- { kind: tool, dismiss: 'button "Accept cookies"', why: a banner }\n`,
    'a.qa.yaml': JSON.stringify({ defaults: { timeout: '2m' }, scenarios }),
  });
  onTestFinished(() => Promise.all([space.close(), server.close()]));
  const { results } = (await space.qa(['replay', 'a.qa.yaml', '--base-url', server.url, '--json'])).json;
  expect(results.map(({ outcome, labels }) => [outcome, ...labels])).toEqual([
    ['pass', 'quirk'],
    ['pass'],
    ['pass'],
    ['pass', 'quirk'],
  ]);
  const live = await space.qa(['open', '/covered', '--within', '2m', '--base-url', server.url]);
  expect(live.stdout).toMatch(/quirk clicked.*\n.*\[button "Order"\]/);
});

test('a server quirk starts the application its own way, and waits for its path', async () => {
  const port = await freePort();
  const space = workspace({
    'task.md': '# Price\n\n- AC1: The total is 96.\n',
    // It is warm only after its health path has been asked twice.
    'app.cjs': `let asked = 0;
      require('http').createServer(({ url }, reply) => {
        if (url === '/health') reply.statusCode = ++asked < 2 ? 404 : 200;
        reply.end(JSON.stringify({ total: asked < 2 ? 0 : 96 }));
      }).listen(${port}, '127.0.0.1');`,
    '.qa/profile.yaml': `browser: none\nenvironments: { local: { url: "http://127.0.0.1:${port}", start: node gone.cjs } }`,
    '.qa/quirks.yaml': '- { kind: server, start: node app.cjs, ready: /health, why: it moved }\n',
    'a.qa.yaml': JSON.stringify({
      scenarios: [{ id: 'total', covers: 'AC1', steps: [{ api: 'GET /', json: { '$.total': 96 } }] }],
    }),
  });
  onTestFinished(space.close);
  const { json } = await space.qa(['run', 'task.md', '--agent', 'none', '--scenarios', 'a.qa.yaml', '--json']);
  expect(json.verdict).toBe('pass');
});
