import { expect, onTestFinished, test } from 'vitest';
import { failures, playwrightProject, verdicts } from '../support/exported.ts';
import { SHOP_ENV, SHOP_FILES, startShop } from '../support/shop.ts';

const importsOf = (text) => [...new Set([...text.matchAll(/ from '([^']+)';$/gm)].map(([, from]) => from))];

test("the shop's specs fail where a replay does, and hold neither its address nor its password", async () => {
  const shop = await startShop('buggy');
  onTestFinished(shop.close);
  const { qa, read, runSpecs, replay } = playwrightProject(SHOP_FILES, SHOP_ENV);
  const exported = await qa(['export', 'playwright', 'scenarios/coupons.qa.yaml', '--out', 'e2e']);
  expect(exported).toMatchObject({ exit: 0, stdout: 'wrote  e2e/coupons.spec.ts\nExported 5 of 5 scenarios.\n' });
  const spec = read('e2e/coupons.spec.ts');
  expect(importsOf(spec).filter((from) => !from.startsWith('node:'))).toEqual(['@playwright/test']);
  expect(spec).toContain("{ tag: '@FR-2' }");
  expect(spec).toContain("buyer.page.getByRole('button', { name: 'Apply', exact: true })");
  expect(spec).toContain("secret('SHOP_PASSWORD')");
  expect(spec).not.toMatch(new RegExp(`${SHOP_ENV.SHOP_PASSWORD}|127\\.0\\.0\\.1|buyer2|setUpCart2`));

  const results = await runSpecs(shop.url);
  expect(failures(results)).toEqual({ 'coupon-once': expect.stringMatching(/Total: €110.*Total: €100/) });
  expect(results.flatMap(({ notes }) => notes)).toEqual([]);
  expect(verdicts(results)).toEqual(verdicts(await replay(shop.url, 'scenarios/coupons.qa.yaml')));
});
