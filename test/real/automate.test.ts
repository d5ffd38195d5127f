import { cpSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { ROOT, workspace } from '../support/cli.ts';
import { USE_BROWSER } from '../support/exported.ts';
import { SHOP_ENV, SHOP_FILES, startShop } from '../support/shop.ts';

// Each test here starts a test runner many times.
vi.setConfig({ testTimeout: 30 * 60_000 });

async function project(autotests) {
  const shop = await startShop('buggy');
  const profile = `environments:\n  local: { url: "${shop.url}", build: GET /api/version }\nautotests: ${autotests}\n`;
  const made = workspace({ ...SHOP_FILES, '.qa/profile.yaml': profile }, { env: SHOP_ENV });
  onTestFinished(() => Promise.all([shop.close(), made.close()]));
  const round = (...flags) => made.qa(['run', 'tasks/shop-7.md', '--agent', 'none', ...flags]);
  const report = async () =>
    readFileSync(join(made.dir, (await made.qa(['status', '--json'])).json.session, '99-report.md'), 'utf8');
  return { ...made, shop, round, report };
}

const CHECKS = `import pytest

def apply(buyer, cart):
    return buyer.call("POST", f"/carts/{cart['id']}/coupon", code="TEN")

def should_answer(buyer, make_cart):
    assert apply(buyer, make_cart("kettle")).status_code == 200

def should_lower_the_total(buyer, make_cart):
    cart = make_cart("kettle")
    apply(buyer, cart)
    assert buyer.read(f"/carts/{cart['id']}")["total"] == 50

def should_count_once(buyer, make_cart):
    cart = make_cart("kettle")
    apply(buyer, cart)
    apply(buyer, cart)
    assert buyer.read(f"/carts/{cart['id']}")["total"] == 50

def should_crash(buyer):
    buyer.no_such_helper()

@pytest.mark.skip
def should_be_skipped():
    pass
`;

test("a test in the project's own runner counts only when it ran and can fail, within five attempts", async () => {
  const { qa, dir, write, shop, round, report } = await project('{ runner: pytest, dir: checks }');
  cpSync(join(ROOT, 'test/fixtures/pytest-project'), dir, { recursive: true });
  write('checks/carts/check_coupons.py', CHECKS);
  write('checks/carts/check_nothing.py', '');
  const automate = async (name, covers) => {
    const { exit, json } = await qa(['automate', '--json', '--test', `checks/carts/check_${name}`, '--covers', covers]);
    return { exit, ...(json.tests?.[0] ?? json.error) };
  };
  expect((await round('--scenarios', 'scenarios/coupons.qa.yaml')).stdout).toContain(
    'ask the user whether to run `qa automate`',
  );
  expect((await qa(['automate'])).stdout).toMatch(/FR-2 \(fails now[\s\S]*Conventions: .*conftest\.py/);

  expect(await automate('coupons.py::should_answer', 'FR-1')).toMatchObject({
    exit: 1,
    status: 'weak',
    breaks: [{ kind: 'dropped-write', result: 'missed' }],
  });
  expect(await automate('coupons.py::should_lower_the_total', 'FR-1')).toMatchObject({
    exit: 0,
    status: 'proven',
    attempt: 2,
  });
  expect(await automate('coupons.py::should_answer', 'FR-2')).toMatchObject({ exit: 1, status: 'blind' });
  expect(await automate('nothing.py', 'FR-2')).toMatchObject({ exit: 1, status: 'broken', tests: { total: 0 } });
  expect(await automate('coupons.py::should_crash', 'FR-2')).toMatchObject({ exit: 1, status: 'broken' });
  expect(await automate('coupons.py::should_count_once', 'FR-2')).toMatchObject({ exit: 0, status: 'red' });
  expect(await automate('coupons.py::should_lower_the_total', 'FR-4')).toMatchObject({ exit: 3, status: 'not-proven' });
  for (let attempt = 1; attempt <= 5; attempt++) {
    expect(await automate('coupons.py::should_be_skipped', 'FR-3')).toMatchObject({
      exit: 1,
      status: 'broken',
      attempt,
    });
  }
  expect(await automate('coupons.py::should_be_skipped', 'FR-3')).toMatchObject({ exit: 2, code: 'attempts-used' });
  expect(await report()).toMatch(/should\\?_be\\?_skipped.*Not proven.*Every test was skipped/i);

  shop.deploy('fixed');
  expect(await automate('coupons.py::should_count_once', 'FR-2')).toMatchObject({ exit: 2, code: 'other-build' });
  expect((await round()).stdout).toMatch(/proven .*should_count_once.*\n.*red on the buggy build/);
});

const PLAYWRIGHT_CONFIG = `export default {
  testDir: 'e2e',
  use: ${USE_BROWSER},
  projects: [
    { name: 'setup', testMatch: '**/*.setup.ts' },
    { name: 'shop', testMatch: '**/*.e2e.ts', dependencies: ['setup'] },
  ],
};
`;

test("exports run under the project's own Playwright config: proven where the feature works, red where it does not", async () => {
  const { qa, dir, write, round } = await project('{ runner: playwright, dir: e2e }');
  symlinkSync(join(ROOT, 'node_modules'), join(dir, 'node_modules'));
  write('package.json', '{}');
  write('e2e/start.setup.ts', "import { test } from '@playwright/test';\ntest('start', () => {});\n");
  write('playwright.config.ts', PLAYWRIGHT_CONFIG);
  await round('--scenarios', 'scenarios/coupons.qa.yaml');
  const { exit, json } = await qa(['automate', '--json']);
  expect(
    json.tests.map(({ covers, status, file }) => `${covers} ${status} ${file}`),
    JSON.stringify(json.tests),
  ).toEqual([
    'FR-1 proven e2e/shop-7-fr-1.e2e.ts',
    'FR-2 red e2e/shop-7-fr-2.e2e.ts',
    'FR-3 proven e2e/shop-7-fr-3.e2e.ts',
    'FR-4 proven e2e/shop-7-fr-4.e2e.ts',
  ]);
  expect(exit).toBe(0);
});

test('a round that only leaves autotests asks for nothing else, and ends with the last of them', async () => {
  const { qa, dir, write, report } = await project('{ runner: pytest, dir: checks }');
  cpSync(join(ROOT, 'test/fixtures/pytest-project'), dir, { recursive: true });
  write('checks/carts/check_coupons.py', CHECKS);
  const { stdout } = await qa(['start', 'tasks/shop-7.md', '--mode', 'automation']);
  expect(stdout).toMatch(/## To automate[\s\S]*\nDue:\n- An autotest for FR-1, FR-2, FR-3, FR-4[^\n]*\n$/);
  expect(stdout).not.toContain('## Steps and scenarios');
  await qa(['submit', '-'], { stdin: 'not-automated: { FR-2: covered elsewhere, FR-3: later, FR-4: later }' });

  const call = ['automate', '--test', 'checks/carts/check_coupons.py::should_lower_the_total', '--covers', 'FR-1'];
  expect(await qa(call)).toMatchObject({ exit: 3, stdout: expect.stringContaining('Name one with --on') });
  const proven = await qa([...call, '--on', 'POST /api/carts/*/coupon']);
  expect(proven).toMatchObject({ exit: 0, stdout: expect.stringMatching(/^proven [\s\S]*the round is over/) });
  expect(await report()).toMatch(/should\\?_lower\\?_the\\?_total.*FR-1[\s\S]*covered elsewhere/);
});
