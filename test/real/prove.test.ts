import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { loadApp, serveApp } from '../../evals/lib/apps.mjs';
import { ROOT } from '../support/cli.ts';
import { BROWSER, PLAYWRIGHT, playwrightProject, USE_BROWSER } from '../support/exported.ts';
import { SHOP_ENV, SHOP_FILES, startShop } from '../support/shop.ts';

// Each test here starts a test runner many times.
vi.setConfig({ testTimeout: 30 * 60_000 });

async function projectOf(files, fixture = '', start = () => startShop('fixed')) {
  const app = await start();
  onTestFinished(app.close);
  const project = playwrightProject(files, { ...SHOP_ENV, QA_BROWSER: BROWSER });
  if (fixture) cpSync(join(ROOT, 'test/fixtures', fixture), project.dir, { recursive: true });
  const prove = async (subject, command) => {
    const { exit, json } = await project.qa(['prove', '--json', '--base-url', app.url, ...subject, '--', ...command]);
    return { exit, ...json };
  };
  return { ...project, prove };
}

/** Playwright's own limits are too short for a busy machine. */
const PATIENT = `export default { testDir: 'playwright', timeout: 240_000, expect: { timeout: 20_000 }, use: { ...${USE_BROWSER}, baseURL: process.env.BASE_URL } };`;

const RUNNERS = {
  playwright: (name, lazy) => [process.execPath, PLAYWRIGHT, 'test', `${name}${lazy ? '-lazy' : ''}.spec.ts`],
  pytest: (name, lazy) => ['/usr/bin/python3', '-m', 'pytest', `pytest/${name}${lazy ? '_lazy' : ''}.py`],
  junit: (name, lazy) => ['sh', 'junit/run.sh', `${name}${lazy ? 'Lazy' : ''}Test`],
};

test.each([
  ['playwright', 'apply-coupon', 'POST /api/carts/*/coupon', 'dropped-write'],
  ['playwright', 'place-order', 'POST /api/carts/*/checkout', 'dropped-write'],

  ['pytest', 'test_read_cart', 'GET /api/carts/*', 'changed-read'],
  ['junit', 'DeleteCart', 'DELETE /api/carts/*', 'dropped-write'],
])('the honest %s test %s is proven, and its lazy twin is not', async (runner, name, on, kind) => {
  const { prove } = await projectOf({ 'playwright.config.ts': PATIENT }, 'shop-tests');
  const request = expect.stringMatching(new RegExp(`^${on.replaceAll('*', '\\d+')} \\d{3}$`));

  const honest = await prove(['--on', on], RUNNERS[runner](name, false));
  expect.soft(honest).toMatchObject({ exit: 0, status: 'proven' });
  expect.soft(honest.breaks).toContainEqual(expect.objectContaining({ request, kind, result: 'caught' }));

  const lazy = await prove(['--on', on], RUNNERS[runner](name, true));
  expect(lazy).toMatchObject({ exit: 1, status: 'weak' });
  expect(lazy.breaks.at(-1)).toMatchObject({ request, result: 'missed' });
});

test('a test that reads a stored result is proven, and its twin that checks only a toast is not', async () => {
  const { prove } = await projectOf({}, 'library-tests', () => serveApp(loadApp('library'), []));
  const proof = (file) => prove(['--on', 'POST /loans/*/renew'], [process.execPath, PLAYWRIGHT, 'test', file]);
  const dropped = { request: expect.stringMatching(/^POST \/loans\/\d+\/renew/), kind: 'dropped-write' };
  expect.soft(await proof('honest.spec.ts')).toMatchObject({ exit: 0, breaks: [{ ...dropped, result: 'caught' }] });
  expect(await proof('lazy.spec.ts')).toMatchObject({ exit: 1, breaks: [{ ...dropped, result: 'missed' }] });
});

test('a test of a refusal can fail on its status alone, so its lazy twin is proven too, and is told what it lacks', async () => {
  const { prove } = await projectOf({}, 'shop-tests');
  const proof = (lazy) => prove(['--on', 'POST /api/coupons'], RUNNERS.pytest('test_coupon_refused', lazy));
  const proven = {
    exit: 0,
    breaks: [{ request: 'POST /api/coupons 403', kind: 'accepted-refusal', result: 'caught' }],
  };
  const caveat = 'Nothing is read after POST /api/coupons 403';
  expect(await proof(false)).toMatchObject({ ...proven, reason: expect.not.stringContaining(caveat) });
  expect(await proof(true)).toMatchObject({ ...proven, reason: expect.stringContaining(caveat) });
});

test('an exported spec is proven against its scenario file', async () => {
  const { qa, prove } = await projectOf(SHOP_FILES);
  await qa(['export', 'playwright', 'scenarios/checkout.qa.yaml', '--out', 'e2e']);
  const command = [process.execPath, PLAYWRIGHT, 'test', '--workers=1'];
  const proof = await prove(['--scenario', 'scenarios/checkout.qa.yaml'], command);
  expect(proof).toMatchObject({ exit: 0, status: 'proven' });
  expect(proof.breaks.filter(({ result }) => result === 'caught')).toHaveLength(3);
});
