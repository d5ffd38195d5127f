import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, onTestFinished, test } from 'vitest';
import { CLI, exec, ROOT, workspace } from '../support/cli.ts';
import { freePort } from '../support/programs.ts';
import { serve } from '../support/serve.ts';
import { SHOP_ENV, SHOP_FILES, startShop } from '../support/shop.ts';
import { filledTemplate, scenariosFor, TASK } from '../support/tester.ts';

async function connect(w, env = {}) {
  const client = new Client({ name: 'test', version: '1' });
  const options = { command: process.execPath, args: [CLI, 'mcp'], cwd: w.dir, env: { ...w.env, ...env } };
  await client.connect(new StdioClientTransport(options));
  onTestFinished(() => client.close());
  const call = async (name, input = {}, more = {}) => {
    const result = await client.callTool({ name, arguments: input }, undefined, { timeout: 300_000, ...more });
    return { ...result, text: result.content[0].text };
  };
  return { call, tools: (await client.listTools()).tools };
}

function project(files = {}) {
  const w = workspace({ [TASK]: SHOP_FILES[TASK], ...files }, { env: SHOP_ENV });
  onTestFinished(() => w.close());
  return w;
}

test('six tools are listed in at most 8,000 characters, and only look is called read-only', async () => {
  const { tools, call } = await connect(project());
  expect(tools.map(({ name }) => name)).toEqual(['start', 'next', 'do', 'look', 'submit', 'command']);
  expect(JSON.stringify({ tools }).length).toBeLessThanOrEqual(8000);
  expect(tools.filter(({ annotations }) => annotations.readOnlyHint).map(({ name }) => name)).toEqual(['look']);

  const refusals = [
    ['start', {}, 'TASK is missing'],
    ['start', { task: 'x', base_url: 'y' }, 'no argument "base_url"'],
    ['do', { text: '- open: /', file: 'a.yaml' }, 'both text and file'],
    ['command', { args: 'status' }, 'not a command line'],
    ['command', { args: ['stauts'] }, 'Did you mean `qa status`?'],
    ['verdict', {}, 'There is no tool'],
  ];
  for (const [name, input, cause] of refusals) {
    expect(await call(name, input)).toMatchObject({ isError: true, text: expect.stringContaining(cause) });
  }
});

test('a whole round goes through it alone, with a picture as an image and no secret in any reply', async () => {
  const shop = await startShop();
  onTestFinished(shop.close);
  const w = project();
  const { call } = await connect(w);
  const start = await call('start', { task: TASK, baseUrl: shop.url, build: null });
  expect(start.text).toContain('FR-4');
  expect((await call('look')).text).toContain('Sign in');
  const [, image] = (await call('command', { args: ['shot'] })).content;
  expect(image).toMatchObject({ type: 'image', mimeType: 'image/png' });
  expect(Buffer.from(image.data, 'base64').subarray(1, 4).toString()).toBe('PNG');

  const ran = await call('do', { text: scenariosFor() });
  expect(ran).toMatchObject({ isError: false, text: expect.stringContaining('coupon-once') });
  let reply = ran;
  for (let n = 0; n < 3 && filledTemplate(reply.text); n++)
    reply = await call('submit', { text: filledTemplate(reply.text) });
  const status = JSON.parse((await call('command', { args: ['qa', 'status', '--json'] })).text);
  expect(status, reply.text).toMatchObject({ verdict: 'fail', stage: 'open', findings: [{ requirement: 'FR-2' }] });
  expect(readFileSync(join(w.dir, status.report), 'utf8')).toContain('a coupon lowers the total again');
  expect(start.text + ran.text + reply.text).not.toContain(SHOP_ENV.SHOP_PASSWORD);

  // What an agent reads before its first scenario.
  const skill = readFileSync(join(ROOT, 'engine/skills/qa/SKILL.md'), 'utf8');
  expect(skill.length + start.text.length).toBeLessThanOrEqual(20_000);
});

test('a call reports its progress, and cancelling it drops the request that it waits for', async () => {
  const stop = new AbortController();
  const closings = [];
  const app = await serve((request, response) => {
    if (request.url !== '/slow') return response.end('ok');
    closings.push(once(response, 'close'));
    stop.abort();
  });
  onTestFinished(app.close);
  const profile = `environments:\n  local: { url: "http://127.0.0.1:${await freePort()}", start: exit 7 }\nbrowser: none\n`;
  const { call } = await connect(project({ '.qa/profile.yaml': profile }));
  const text = '- { api: GET /slow, within: 60m }';
  await expect(call('do', { text, baseUrl: app.url }, { signal: stop.signal })).rejects.toThrow();
  await closings[0];

  const notices = [];
  await call('start', { task: TASK }, { onprogress: ({ message }) => notices.push(message) });
  expect(notices).toContain('Starting the application: exit 7');
});

test("a role's process gets only its tools, and cannot borrow another lease", async () => {
  const shop = await startShop();
  onTestFinished(shop.close);
  const w = project({ '.qa/profile.yaml': 'browser: none\n' });
  const manager = (await w.qa(['start', TASK, '--base-url', shop.url, '--json'])).json.lease;
  const { lease } = (await w.qa(['next', '--role', 'qa-manual', '--json'])).json;

  const manual = await connect(w, { QA_ROLE: 'qa-manual', QA_LEASE: lease });
  const goal = { lease: manager, text: 'goal: { status: not-met, text: No }' };
  expect((await manual.call('submit', goal)).text).toContain('goal: that is for manager');
  expect((await manual.call('command', { args: ['prove', '--', 'true'] })).text).toContain('Your role cannot run');
  expect((await manual.call('command', { args: ['status'] })).isError).toBe(false);

  const leader = await connect(w, { QA_ROLE: 'manager', QA_LEASE: manager });
  expect(leader.tools.map(({ name }) => name)).not.toContain('start');
  expect((await leader.call('next', { role: 'reviewer' })).text).toContain('starts the other roles');
  expect((await leader.call('submit', { text: 'review: []' })).text).toContain('review: that is for reviewer');
  expect((await leader.call('submit', goal)).text).not.toContain('Not taken');
});

test('it ends when its client leaves', async () => {
  const w = project();
  expect(await exec(process.execPath, [CLI, 'mcp'], { cwd: w.dir, env: w.env })).toMatchObject({ exit: 0, text: '' });
});
