import type { Browser } from 'playwright-core';
import type { Profile } from '../../profile/schema.ts';
import { QaError } from '../../support/errors.ts';
import type { Env } from '../../support/paths.ts';
import type { BrowserDriver, Tab, TabOptions } from './driver.ts';

/** The browser that a profile asks for. Nothing is loaded or started until a step needs a page. */
export function createDriver({ browser, env }: { browser: Profile['browser']; env: Env }): BrowserDriver {
  const setting = typeof browser === 'object' ? browser : {};
  /** The headless browser and the visible one. */
  const started = new Map<boolean, Promise<Browser>>();
  const tabs = new Set<Tab>();

  function running(visible: boolean): Promise<Browser> {
    const known = started.get(visible);
    if (known) return known;
    const starting = import('./launch.ts').then(({ launch }) => launch(setting, env, visible));
    const forget = () => started.get(visible) === starting && started.delete(visible);
    started.set(visible, starting);
    starting.then((ready) => ready.on('disconnected', forget), forget);
    return starting;
  }

  return {
    async open(options: TabOptions) {
      if (browser === 'none') {
        throw new QaError('no-browser', 'The profile has browser: none', 'Set browser: auto in .qa/profile.yaml.');
      }
      const [ready, { openTab }] = await Promise.all([
        running(Boolean(options.visible && !setting.cdp)),
        import('./tab.ts'),
      ]);
      const tab: Tab = await openTab(ready, options, Boolean(setting.cdp), () => tabs.delete(tab));
      tabs.add(tab);
      return tab;
    },
    async close() {
      // Closing a browser that we only attached to merely ends the connection, and would leave our tabs in it.
      if (setting.cdp) await Promise.allSettled([...tabs].map((tab) => tab.close()));
      await Promise.allSettled([...started.values()].map(async (starting) => (await starting).close()));
    },
  };
}
