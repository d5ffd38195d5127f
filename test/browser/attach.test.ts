import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { findBrowser } from '../../src/runner/browser/find.ts';
import { workspace } from '../support/cli.ts';
import { startTrap } from '../support/trap.ts';

// A browser of the test's own, with a profile and a tab in use, stands for the user's Chrome.

const PAGES = {
  '/draft': '<input aria-label="Draft">',
  '/me': `<h1 id="head"></h1><script>head.textContent = 'Hello, ' + (document.cookie.slice(5) || 'stranger')</script>
    <button onclick="send('POST', '/api/status/200')">Save</button><a href="/blank" target="_blank">Help</a>`,
};

const folder = mkdtempSync(join(tmpdir(), 'qa-chrome-'));
let app, project, chrome, tab;
beforeAll(async () => {
  app = await startTrap(PAGES);
  const executablePath = findBrowser(undefined, process.env);
  chrome = await chromium.launchPersistentContext(folder, {
    executablePath,
    args: ['--remote-debugging-port=0'],
    timeout: 0,
  });
  chrome.setDefaultTimeout(0);
  [tab] = chrome.pages();
  await tab.goto(`${app.url}/draft`);
  await tab.getByLabel('Draft').fill('Unsent');
  await tab.evaluate(`document.cookie = 'user=ann'`);
  const [port] = readFileSync(join(folder, 'DevToolsActivePort'), 'utf8').split('\n');
  project = workspace({
    '.qa/profile.yaml': `browser: { cdp: "http://127.0.0.1:${port}" }
environments: { guarded: { url: "${app.url}", writes: deny } }
actors: { bob: { login: [{ open: /me, within: 60s }, { eval: "document.cookie = 'user=bob'", mutates: true }] } }`,
  });
});
afterAll(async () => {
  await project.close();
  await Promise.all([chrome.close(), app.close()]);
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
});

async function expectUntouched() {
  await expect.poll(() => chrome.pages().map((page) => page.url()), { timeout: 60_000 }).toEqual([`${app.url}/draft`]);
  const state = `[document.querySelector('input').value, document.cookie, Object.getOwnPropertySymbols(window).length]`;
  expect(await tab.evaluate(state)).toEqual(['Unsent', 'user=ann', 0]);
}

test("scenarios have the user's login, an actor has its own, and the user's tab stays as it was", async () => {
  project.write(
    's.qa.yaml',
    `defaults: { timeout: 60s }
scenarios:
  - id: mine
    steps: [open: /me, see: 'heading "Hello, ann"', click: link "Help", { tab: popup, within: 60m }, see: heading "Blank"]
  - { id: other, as: bob, steps: [open: /me, see: 'heading "Hello, bob"'] }`,
  );
  expect((await project.qa(['replay', 's.qa.yaml'])).stdout).toContain('2 passed');
  await expectUntouched();
});

test("a ban on writes, a stub and a cut network hold in our page and not in the user's", async () => {
  const live = (stdin) => project.qa(['do', '-'], { stdin });
  const denied = await live('[{ open: /me, within: 60s }, { click: button "Save", within: 60s }]');
  expect([denied.exit, denied.text]).toEqual([3, expect.stringContaining('writes: deny')]);
  expect((await live('[{ stub: POST /api/status/201, status: 500 }, { offline: true }]')).exit).toBe(0);
  expect(await tab.evaluate(`send('POST', '/api/status/201').then(({ status }) => status)`)).toBe(201);
  expect(app.seen).not.toContain('POST /api/status/200');
  await project.qa(['stop']);
  await expectUntouched();
});
