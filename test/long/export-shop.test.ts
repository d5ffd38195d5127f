import { expect, onTestFinished, test } from 'vitest';
import { failures, playwrightProject, verdicts } from '../support/exported.ts';
import { SHOP_ENV, SHOP_FILES, startShop } from '../support/shop.ts';

test.each([
  ['buggy', ['empty-cart-refused', 'coupon-once'], []],
  ['fixed', [], ['--shared']],
])(
  'on the %s shop every scenario exports, and agrees with its replay twice in a row',
  async (build, failing, flags) => {
    const shop = await startShop(build);
    onTestFinished(shop.close);
    const { qa, runSpecs, replay, typeErrors } = playwrightProject(SHOP_FILES, SHOP_ENV);
    expect((await qa(['export', 'playwright', 'scenarios', '--out', 'e2e', ...flags])).exit).toBe(0);
    expect(await typeErrors('e2e')).toBe('');
    const replayed = verdicts(await replay(shop.url, 'scenarios'));
    for (const _ of ['first', 'second']) {
      const results = await runSpecs(shop.url);
      expect(Object.keys(failures(results))).toEqual(failing);
      expect(verdicts(results)).toEqual(replayed);
      expect(results.flatMap(({ notes }) => notes)).toEqual([]);
    }
  },
);
