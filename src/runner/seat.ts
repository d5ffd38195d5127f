import { needsPage } from '../scenario/kinds.ts';
import type { Actor } from '../scenario/scenario.ts';
import { fillText, type Scope } from '../scenario/variables.ts';
import type { Masker } from '../secrets/masker.ts';
import type { Json } from '../support/json.ts';
import type { LoginState, Tab } from './browser/driver.ts';
import { CookieJar } from './http/cookie-jar.ts';

/** Shorter values, such as a language, are too common to be masked wherever they show. */
export const SHORTEST_TOKEN = 12;

/** What logging in left behind. */
export interface Login {
  state: LoginState;
  /** What its steps saved, such as a token. */
  vars: Record<string, Json>;
  /** The page that it ended on. */
  page?: string;
}

export const NO_LOGIN: Login = { state: { cookies: [] }, vars: {} };

/** One actor's place in a scenario: cookies, and a page once a step needs one. The two are kept in step. */
export class Seat {
  readonly jar: CookieJar;
  tab?: Tab;

  constructor(
    readonly name: string,
    readonly actor: Actor,
    readonly login: Login,
  ) {
    this.jar = new CookieJar([...login.state.cookies]);
  }

  /** The actor's own headers. While it logs in, those that need a value of that login are left out. */
  credentials(scope: Scope, masker: Masker, loggingIn: boolean): Record<string, string> {
    const own = { ...scope, vars: { ...scope.vars, ...this.login.vars } };
    const headers: Record<string, string> = {};
    if (this.actor.basic) {
      const pair = Buffer.from(this.actor.basic.map((part) => fillText(part, own)).join(':')).toString('base64');
      masker.add(pair);
      headers.authorization = `Basic ${pair}`;
    }
    for (const [name, value] of Object.entries(this.actor.headers ?? {})) {
      try {
        const filled = fillText(value, own);
        headers[name.toLowerCase()] = filled;
        const token = filled.split(' ').at(-1) ?? '';
        if (token.length >= SHORTEST_TOKEN && masker.member(name, filled) !== filled) masker.add(token);
      } catch (error) {
        if (!loggingIn) throw error;
      }
    }
    return headers;
  }

  /** Sends requests with the page's cookies, and gives the page those that they receive. A lost page shares none. */
  async sharingCookies<T>(send: () => Promise<T>): Promise<T> {
    const { tab, jar } = this;
    if (!tab) return send();
    jar.cookies = await tab.cookies().catch(() => jar.cookies);
    jar.takeReceived();
    const result = await send();
    const received = jar.takeReceived();
    if (received.length > 0) await tab.setCookies(received).catch(() => undefined);
    return result;
  }

  /** The login as it is now, with the page's storage and address. */
  async whole(): Promise<Login> {
    const { tab, login } = this;
    return tab ? { ...login, state: await tab.loginState(), page: tab.url() } : this.current();
  }

  /** As much of the login as the actor's `whoami` reads. A lost page leaves what was last known. */
  async current(): Promise<Login> {
    const { tab, login, jar, actor } = this;
    const onPage = actor.whoami && needsPage(actor.whoami);
    const state = onPage ? await tab?.loginState().catch(() => undefined) : undefined;
    const cookies = state?.cookies ?? (await tab?.cookies().catch(() => undefined)) ?? jar.cookies;
    return { ...login, state: { ...login.state, ...state, cookies } };
  }

  async closePage(): Promise<void> {
    const { tab } = this;
    this.tab = undefined;
    await tab?.close().catch(() => undefined);
  }
}
