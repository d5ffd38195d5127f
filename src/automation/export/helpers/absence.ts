import type { FrameLocator, Locator, Page } from '@playwright/test';
import { factsAbout, type Scope } from './locators.ts';
import type { Watch } from './watch.ts';

/** One link of a target. Each is looked for inside the one before. */
export type Link = (scope: Scope, page: Page) => Locator | FrameLocator;

/** Counts visible matches, inside frames too. It throws where a part of the page cannot be read. */
export async function countEverywhere(page: Page, scope: Scope, [link, ...rest]: Link[]): Promise<number> {
  if (!link) return 0;
  const found = link(scope, page);
  if ('owner' in found && (await found.owner().count()) !== 1) throw new Error(`${found.owner()} is not there`);
  let count =
    rest.length > 0
      ? await countEverywhere(page, found, rest)
      : (await factsAbout(found as Locator)).filter((one) => one.visible).length;
  for (const frame of 'owner' in found ? [] : await scope.locator('iframe, frame').filter({ visible: true }).all()) {
    const url = (await (await frame.elementHandle())?.contentFrame())?.url();
    const waiting = url === 'about:blank' && !['about:blank', null].includes(await frame.getAttribute('src'));
    if (!url || waiting || url.startsWith('chrome-error:')) throw new Error('a frame has not loaded');
    count += await countEverywhere(page, frame.contentFrame(), [link, ...rest]);
  }
  return count;
}

/** Why something that is not seen might be there all the same. */
export async function doubtAbout(page: Page, watch: Watch): Promise<string | undefined> {
  const closed = await watch.inFrames(() => globalThis.pageActivity?.hasClosedRoot(), false);

  const own = watch.exchanges.filter((one) => one.page === page);
  const start = own.findLastIndex(({ request }) => request.isNavigationRequest() && !request.frame().parentFrame());
  for (const { request, status } of own.slice(Math.max(start, 0))) {
    const html = request.isNavigationRequest() && status === 200 && request.timing().responseEnd >= 0;
    const text = html ? await (await request.response())?.text().catch(() => '') : '';
    closed.push(/<template[^>]* shadowrootmode=.?closed/i.test(text ?? ''));
  }
  if (closed.includes(true)) return 'the page has a closed shadow root';
  const failed = own
    .slice(start + 1)
    .filter((one) => one.request.isNavigationRequest() || watch.carriesData(one))
    .filter((one) => !(one.excused && (watch.isWrite(one) || /ABORTED/.test(`${one.error}`))))
    .find((one) => watch.stayedBroken(one, one.request.method() === 'GET' ? 400 : 500));
  return failed && `a request of the page failed: ${watch.describe(failed)}`;
}
