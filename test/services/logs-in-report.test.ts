import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { startShop } from '../support/shop.ts';
import { checkoutRound } from './planted-error.ts';

const folder = mkdtempSync(join(tmpdir(), 'qa-logs-'));
const logFile = join(folder, 'shop.log');
const shop = await startShop('buggy', { logFile });
afterAll(async () => {
  await shop.close();
  rmSync(folder, { recursive: true });
});

test("the shop's 500 reaches the report with its log line, and troubles no other scenario", async () => {
  const { report, outcomes } = await checkoutRound(shop.url, { kind: 'file', path: logFile });
  expect(outcomes).toEqual({ 'empty-cart': 'fail', quiet: 'pass' });
  expect(report).toMatch(/"level":"error".*TypeError/);
});

test("a click's 500 reaches the report with its log line too", async () => {
  const scenario = `
  - id: empty-cart
    covers: AC2
    given:
      - { api: POST /api/carts, body: { name: "qa-{{uid}}" }, save: { cart: $.id } }
    steps:
      - open: /carts/{{cart}}
      - { click: button "Place order", sends: POST /api/carts/*/checkout 422 }`;
  const { report, outcomes } = await checkoutRound(shop.url, { kind: 'file', path: logFile }, scenario);
  expect(outcomes).toEqual({ 'empty-cart': 'fail' });
  expect(report).toMatch(/"level":"error".*TypeError/);
});

test('a log that the shop does not write to proves nothing', async () => {
  writeFileSync(join(folder, 'other.log'), 'started\n');
  const scenario = `
  - id: quiet
    covers: AC1
    steps:
      - { api: GET /api/me, json: { $.name: buyer } }
      - { logs: error, count: 0, within: 100ms }`;
  const { outcomes } = await checkoutRound(shop.url, { kind: 'file', path: join(folder, 'other.log') }, scenario);
  expect(outcomes.quiet).toBe('inconclusive');
});
