import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ROOT, workspace } from '../support/cli.ts';
import { SHOP_ENV, startShop } from '../support/shop.ts';

// A project as format 1 stored it in git, after one round on the buggy shop. The fixture is never edited or made
// again: every later release must open it. A new format gets a folder of its own.

function storedProject() {
  const project = workspace({}, { env: SHOP_ENV });
  onTestFinished(project.close);
  cpSync(join(ROOT, 'test/fixtures/format-1'), project.dir, { recursive: true });
  return { ...project, read: (path) => readFileSync(join(project.dir, path), 'utf8') };
}

test('a session of format 1 opens whole, renders and passes the check', async () => {
  const { qa, read } = storedProject();
  const clean = { exit: 0, text: expect.stringMatching(/Checked 1 session .* no problems/) };
  expect(await qa(['check'])).toMatchObject(clean);
  expect((await qa(['status', '--session', 'shop-7', '--json'])).json).toMatchObject({
    round: 1,
    verdict: 'fail',
    requirements: [
      { id: 'FR-2', verdict: 'fail' },
      { id: 'FR-4', verdict: 'pass' },
    ],
    findings: [{ id: 'B-1', status: 'open', priority: 'Critical' }],
  });

  const { folders, notices } = (await qa(['render', '--json'])).json;
  expect([folders, notices]).toEqual([['docs/test-sessions/2024-03-04_shop-7-coupons'], []]);
  const report = read(`${folders[0]}/99-report.md`);
  for (const words of [
    'The same coupon counts more than once',
    'One coupon can pay for any cart',
    'Signed in as buyer: Open `/carts/1001`',
    'screenshots/B-1-',
    'Seen outside the task\n\n- The cart page has no way to remove a coupon',
  ]) {
    expect(report).toContain(words);
  }
  expect(await qa(['check'])).toMatchObject(clean);
  await qa(['view', '--out', 'a.html']);
  expect(read('a.html')).toContain('src="data:image/png;base64,');

  const { found } = (await qa(['recall', 'coupon cart discount favicon', '--limit', '99', '--json'])).json;
  expect(found.map(({ file }) => file)).toEqual(
    expect.arrayContaining([
      'docs/knowledge/coupons.md',
      'docs/test-sessions/environment-state.md',
      'docs/test-sessions/side-findings.md',
      '.qa/notes/lessons.md',
      '.qa/feedback.md',
      '.qa/quirks.yaml',
    ]),
  );
});

test('its scenario file still finds the bug, and a retest from its profile and journal sees the fix', async () => {
  const { qa } = storedProject();
  const shop = await startShop('buggy');
  onTestFinished(shop.close);
  const { results } = (await qa(['replay', 'scenarios', '--base-url', shop.url, '--json'])).json;
  expect(results.map(({ id, outcome }) => `${id} ${outcome}`)).toEqual([
    'coupon-once fail',
    'buyer-cannot-create-coupon pass',
  ]);

  shop.deploy('fixed');
  const retest = await qa(['run', 'tasks/shop-7.md', '--agent', 'none', '--base-url', shop.url, '--json']);
  expect(retest.json).toMatchObject({ round: 2, verdict: 'pass', findings: [{ id: 'B-1', status: 'fixed' }] });
  expect((await qa(['check'])).exit).toBe(0);
});
