import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { findBrowser } from '../../src/runner/browser/find.ts';
import { workspace } from '../support/cli.ts';
import { richSession } from '../support/journal.ts';

const MARKUP = `"'></pre></title><script>document.title='ran'</script><img src=//a.test/x onerror=alert(1)>${'w'.repeat(120)}`;
const DESKTOP = { width: 1280, height: 800 };
const PHONE = { width: 360, height: 700 };
let project;
let browser;
let file;

beforeAll(async () => {
  project = workspace();
  richSession(project.dir, (text) => text + MARKUP);
  file = (await project.qa(['view', '--out', 'out/', '--json'])).json.file;
  browser = await chromium.launch({ executablePath: findBrowser(undefined, process.env) });
});
afterAll(async () => {
  await browser?.close();
  await project.close();
});

async function opened(options = {}) {
  const page = await browser.newPage({ offline: true, ...options });
  onTestFinished(() => page.close());
  page.setDefaultTimeout(120_000);
  const noise = [];
  page.on('console', (message) => noise.push(message.text())).on('pageerror', (error) => noise.push(error.message));
  page.on('request', (request) => request.isNavigationRequest() || noise.push(request.url()));
  await page.goto(pathToFileURL(file).href);
  return { page, noise };
}

const unfold = (page) =>
  page.evaluate(() => {
    for (const details of document.querySelectorAll('details')) details.open = true;
  });

test('the one file shows verdict, findings, requests, pictures and rounds offline, and page text stays text', async () => {
  const { page, noise } = await opened();
  await unfold(page);
  const text = await page.locator('body').innerText();
  for (const words of [
    'Verdict: fail',
    'POST /api/carts → 201',
    'Fixed: B-1, B-2',
    `made${MARKUP}`,
    'failed 1 of 2 runs',
  ]) {
    expect(text).toContain(words);
  }
  expect(await page.title()).toContain(MARKUP);
  expect(await page.locator('script').count()).toBe(1);
  expect(await page.locator('img').evaluateAll((all) => all.map((img) => img.naturalWidth))).toEqual([240, 240, 240]);
  const dead = (links) => links.filter((link) => !document.getElementById(link.hash.slice(1))).map((link) => link.hash);
  expect(await page.locator('a[href^="#"]').evaluateAll(dead)).toEqual([]);
  expect(noise).toEqual([]);
  expect(readFileSync(file, 'utf8')).not.toContain(project.dir);
});

test.for([
  ['light', 'desktop', DESKTOP, 'rgb(245, 246, 248)'],
  ['dark', 'phone', PHONE, 'rgb(15, 18, 24)'],
])(
  'in %s mode on a %s it passes axe and needs no sideways scrolling',
  async ([colorScheme, , viewport, background]) => {
    const { page } = await opened({ colorScheme, viewport });
    await unfold(page);
    await page.evaluate(axe.source);
    const { violations, passes } = await page.evaluate(() =>
      window.axe.run({ rules: { 'target-size': { enabled: true } } }),
    );
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)).toEqual([]);
    expect(passes.map(({ id }) => id)).toContain('color-contrast');
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(viewport.width);
    expect(await page.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe(background);
  },
);

test('the keyboard alone leads from a requirement to its steps, folds them, and hides what passed', async () => {
  const { page } = await opened();
  const tabTo = async (selector) => {
    for (let presses = 0; presses < 100; presses++) {
      await page.keyboard.press('Tab');
      if (await page.evaluate((wanted) => document.activeElement.matches(wanted), selector)) return;
    }
    throw new Error(`Tab never reaches ${selector}`);
  };
  const steps = page.locator('#round-3-lowers');
  expect(await steps.isVisible()).toBe(false);
  await tabTo('#requirements a[href="#round-3-lowers"]');
  await page.keyboard.press('Enter');
  await page.locator('summary:focus', { hasText: 'lowers' }).waitFor();
  expect(await steps.isVisible()).toBe(true);
  await page.keyboard.press('Enter');
  expect(await steps.isVisible()).toBe(false);
  await page.keyboard.press('Shift+Tab');
  await page.keyboard.press('Space');
  expect(await page.locator('#scenarios .scenario:visible > summary .key').allInnerTexts()).toEqual([
    'once',
    'shown',
    'Exploration',
  ]);
});

test('an unknown session and a file that is no HTML file are refused', async () => {
  project.write('README.md', 'mine');
  expect((await project.qa(['view', 'nothing-like-it'])).exit).toBe(2);
  expect((await project.qa(['view', '--out', 'README.md'])).exit).toBe(2);
  expect((await project.qa(['view', '--out', 'README.md/a.html'])).exit).toBe(2);
  expect(readFileSync(join(project.dir, 'README.md'), 'utf8')).toBe('mine');
});
