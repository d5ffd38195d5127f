import type { Browser, BrowserContext, BrowserContextOptions, Page } from 'playwright-core';
import { parseViewport } from '../../scenario/viewport.ts';
import { QaError } from '../../support/errors.ts';
import { PAGE_SCRIPT } from './ask.ts';
import type { TabOptions } from './driver.ts';
import { firstLine, ignore, lostError } from './errors.ts';
import { adopt, listenTo } from './listen.ts';
import { restoreSession, storageState } from './login-state.ts';
import { denyWrites } from './network.ts';
import { Scene } from './scene.ts';

const mediaOf = ({ settings }: TabOptions) => ({
  colorScheme: settings.theme === 'dark' ? ('dark' as const) : ('light' as const),
  reducedMotion: settings.motion === 'reduce' ? ('reduce' as const) : ('no-preference' as const),
});

function contextOptions(options: TabOptions): BrowserContextOptions {
  const { settings, login, visible, run } = options;
  return {
    viewport: visible && !settings.viewport ? null : parseViewport(settings.viewport),
    timezoneId: settings.timezone ?? 'UTC',
    locale: settings.locale ?? 'en-US',
    ...mediaOf(options),
    storageState: storageState(login),
    // A service worker's own requests would get past the ban.
    serviceWorkers: run.site.writes === 'deny' ? 'block' : 'allow',
  };
}

/** In the user's own browser only what the scenario names is emulated, and only in our page. */
async function emulate(scene: Scene): Promise<void> {
  const { page, options } = scene;
  const { viewport, timezone, locale, theme, motion } = options.settings;
  if (viewport) await page.setViewportSize(parseViewport(viewport));
  if (theme || motion) await page.emulateMedia(mediaOf(options));
  const session = timezone || locale ? await scene.session() : undefined;
  if (timezone) await session?.send('Emulation.setTimezoneOverride', { timezoneId: timezone });
  if (locale) await session?.send('Emulation.setLocaleOverride', { locale });
}

async function inLentContext(context: BrowserContext, options: TabOptions): Promise<Scene> {
  const scene = new Scene(context, await context.newPage(), options, true);
  await Promise.all([adopt(scene, scene.page), emulate(scene)]);
  return scene;
}

async function inFreshContext(browser: Browser, options: TabOptions): Promise<Scene> {
  const context = await browser.newContext(contextOptions(options));
  try {
    await context.addInitScript(PAGE_SCRIPT);
    const scene = new Scene(context, await context.newPage(), options, false);
    if (options.run.site.writes === 'deny') await context.route('**', (route) => denyWrites(scene, route));
    await restoreSession(scene);
    listenTo(scene, context as unknown as Page);
    await adopt(scene, scene.page);
    return scene;
  } catch (error) {
    await context.close().catch(ignore);
    throw error;
  }
}

/** A page of our own: in a fresh context, or, when `attached`, beside the user's tabs and with their logins. */
export async function openScene(browser: Browser, options: TabOptions, attached: boolean): Promise<Scene> {
  const lent = attached && !options.isolated ? browser.contexts()[0] : undefined;
  try {
    return await (lent ? inLentContext(lent, options) : inFreshContext(browser, options));
  } catch (error) {
    if (!browser.isConnected()) throw lostError();
    if (error instanceof QaError) throw error;
    const remedy = attached
      ? 'A relay has only your own session: use an actor with no login of its own, or remove browser.cdp.'
      : "Check the scenario's timezone, locale and viewport.";
    throw new QaError('no-page', `The browser could not open a page: ${firstLine(error)}`, remedy);
  }
}
