import type { BrowserContextOptions } from 'playwright-core';
import type { Json } from '../../support/json.ts';
import type { Cookie, LoginState } from './driver.ts';
import type { Scene } from './scene.ts';

type Origins = Exclude<BrowserContextOptions['storageState'], string | undefined>['origins'];

interface Stored {
  /** localStorage and IndexedDB. */
  origins?: Origins;
  session?: { origin: string; entries: [string, string][] };
}

const storedIn = (login: LoginState | undefined): Stored => (login?.storage ?? {}) as Stored;

export const storageState = (login: LoginState | undefined): BrowserContextOptions['storageState'] => {
  const { origins = [] } = storedIn(login);
  return origins.length > 0 || login?.cookies.length ? { cookies: login?.cookies ?? [], origins } : undefined;
};

/** Fills sessionStorage once, on an empty page of its origin, so that a later logout stays one. */
export async function restoreSession({ page, options }: Scene): Promise<void> {
  const { session } = storedIn(options.login);
  if (!session) return;
  const blank = `${session.origin}/.proofmark-session`;
  await page.route(blank, (route) => route.fulfill({ contentType: 'text/html', body: '' }));
  await page.goto(blank);
  await page.evaluate((entries) => {
    for (const [name, value] of entries) sessionStorage.setItem(name, value);
  }, session.entries);
  await page.unroute(blank);
  await page.goto('about:blank');
}

/** Of the user's own browser only the environment's cookies are read, and through the page: a relay allows no more. */
export async function cookiesOf(scene: Scene): Promise<Cookie[]> {
  if (!scene.lent) return scene.context.cookies();
  const urls = [scene.run.site.url, ...scene.run.site.origins];
  const { cookies } = await (await scene.session()).send('Network.getCookies', { urls });
  return cookies.map(({ name, value, domain, path, expires, httpOnly, secure, sameSite = 'Lax' }) => ({
    ...{ name, value, domain, path },
    ...{ expires, httpOnly, secure, sameSite },
  }));
}

export async function setCookies(scene: Scene, cookies: Cookie[]): Promise<void> {
  if (scene.lent) await (await scene.session()).send('Network.setCookies', { cookies });
  else await scene.context.addCookies(cookies);
}

export async function loginState(scene: Scene): Promise<LoginState> {
  const { page, context, lent } = scene;
  if (lent) return { cookies: await cookiesOf(scene) };
  const { cookies, origins } = await context.storageState({ indexedDB: true });
  const entries = page.url().startsWith('http') ? await page.evaluate(() => Object.entries(sessionStorage)) : [];
  const session = entries.length > 0 ? { session: { origin: new URL(page.url()).origin, entries } } : {};
  return { cookies, storage: { origins, ...session } as Json };
}
