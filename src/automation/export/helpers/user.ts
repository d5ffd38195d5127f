import type { APIRequestContext, Browser, BrowserContextOptions, Locator, Page } from '@playwright/test';
import { pathMatches } from '../../../scenario/request.ts';
import type { Json } from '../../../support/json.ts';
import { countEverywhere, doubtAbout, type Link } from './absence.ts';
import { misfit, type Patience, unmet } from './appearance.ts';
import { Client, type Identity } from './client.ts';
import { type Consequences, expectConsequences } from './consequences.ts';
import { expect } from './expect.ts';
import { dragTo, fillIn, positionIn, pressable, setChecked, uploadTo } from './gestures.ts';
import { factsAbout, theOne } from './locators.ts';
import { watchActivity } from './page-activity.ts';
import { installReader } from './page-reader.ts';
import type { Run } from './run.ts';
import { sleep, textOf, waitFor } from './values.ts';
import { Watch } from './watch.ts';

/** A client with a browser of their own. An action fails when a write that it caused fails, or a click does nothing. */
export class User extends Client {
  page!: Page;
  watch!: Watch;
  // No field is private: a spec may lack the method that reads it, and a compiler would then call it unused.
  protected readonly browser: Browser;
  protected loginPage = '/';
  protected lastTarget = '';
  protected delays = false;

  constructor(run: Run, browser: Browser, identity: Identity<User> = {}) {
    super(run, identity as Identity<unknown>);
    this.browser = browser;
  }

  /** Logs in under the default settings, then carries cookies and storage over to the test's own browser context. */
  protected override async logIn(): Promise<void> {
    const fresh = { storageState: { cookies: [], origins: [] } };
    if (!this.identity.login) return this.start(fresh);
    await this.start({ ...fresh, locale: 'en-US', timezoneId: 'UTC', viewport: { width: 1280, height: 720 } });
    await super.logIn();
    await this.settle();
    const storageState = await this.page.context().storageState({ indexedDB: true });
    const session = await this.page.evaluate(() => ({ origin, items: origin === 'null' ? {} : { ...sessionStorage } }));
    if (session.origin !== 'null') this.loginPage = this.page.url();
    await this.close();
    await this.start({ storageState });
    if (Object.keys(session.items).length === 0) return;
    await this.page.context().addInitScript((kept) => {
      if (origin === kept.origin && !sessionStorage.restored)
        Object.assign(sessionStorage, kept.items, { restored: 1 });
    }, session);
  }

  private async start(options: BrowserContextOptions): Promise<void> {
    const context = await this.browser.newContext(options);
    this.watch = new Watch(this.run, context);
    if (this.run.controlsClock) await context.clock.install();
    await context.addInitScript(watchActivity);
    await context.addInitScript(installReader);
    this.page = await this.newPage();
    context.on('page', async (page) => (await page.opener()) && this.sendHeadersFrom(page).catch(() => {}));
  }

  private async newPage(): Promise<Page> {
    const page = await this.watch.context.newPage();
    await this.sendHeadersFrom(page);
    return page;
  }

  /**
   * A page that has no login sends the actor's headers instead. This needs Chromium: headers that Playwright's own
   * routing adds would follow a redirect to another origin.
   */
  private async sendHeadersFrom(page: Page): Promise<void> {
    if (!this.identity.headers || this.identity.login) return;
    const credentials = this.credentials();
    const session = await page.context().newCDPSession(page);
    session.on('Fetch.requestPaused', ({ requestId, request }) => {
      const own = Object.entries(request.headers).map(([name, value]) => [name.toLowerCase(), value]);
      const all = Object.entries<string>({ ...credentials, ...Object.fromEntries(own) });
      const headers = all.map(([name, value]) => ({ name, value }));
      session.send('Fetch.continueRequest', { requestId, headers }).catch(() => {});
    });
    await session.send('Fetch.enable', { patterns: [{ urlPattern: `${new URL(this.run.urlOf('/')).origin}/*` }] });
  }

  /** Runs steps in another tab, and leaves this one as it is. */
  async inOtherTab(path: string | undefined, steps: () => Promise<unknown>): Promise<void> {
    const { page } = this;
    this.page = await this.newPage();
    try {
      await this.open(path ?? this.loginPage);
      await steps();
    } finally {
      await this.page.close();
      this.page = page;
    }
  }

  protected override async requests(): Promise<APIRequestContext> {
    return this.watch.context.request;
  }

  override async settle(): Promise<void> {
    await this.watch?.settle();
  }

  override async close(): Promise<void> {
    await this.watch?.context.close();
  }

  /** A second press of the same button, or a step that follows a look at the busy page, is meant to come early. */
  private async act(
    target: Locator | undefined,
    wanted: Consequences,
    action: (timeout: number) => Promise<unknown>,
  ): Promise<void> {
    const { timeout = this.run.timeout } = wanted;
    const hurries = this.delays || this.watch.provisional.length > 0 || `${target}` === this.lastTarget;
    await this.run.settle(target && hurries && this.watch.isWriting() ? this.watch : undefined);
    this.lastTarget = `${target}`;
    const opener = await this.page.opener();
    await this.watch.begin(wanted);
    await action(timeout).catch((error) => {
      if (!opener || !this.page.isClosed()) throw error;
    });
    if (opener) this.page.once('close', (closed) => closed === this.page && Object.assign(this, { page: opener }));
    if (opener && this.page.isClosed()) this.page = opener;
    await expectConsequences(this.watch, wanted, timeout);
  }

  private on(
    locator: Locator,
    wanted: Consequences,
    action: (target: Locator, timeout: number) => Promise<unknown>,
  ): Promise<void> {
    // The timeout is the application's; the browser gets some time of its own.
    return this.act(locator, wanted, async (timeout) => action(await theOne(locator, timeout), timeout + 2000));
  }

  private travel(
    wanted: Consequences,
    go: (options: { waitUntil: 'commit'; timeout: number }) => Promise<unknown>,
  ): Promise<void> {
    return this.act(undefined, wanted, async (timeout) => {
      // The browser itself may be slow to start a navigation.
      await go({ waitUntil: 'commit', timeout: timeout + 20_000 }).catch((error) => {
        if (wanted.dialog !== 'dismiss' && !/Download is starting|another navigation|RESPONSE_CODE/.test(error.message))
          throw error;
      });
      await this.page.waitForLoadState('domcontentloaded', { timeout }).catch(() => {});
    });
  }

  /** The status must be below 400, unless one is given. */
  async open(path: string, wanted: Consequences & { status?: number | number[] } = {}): Promise<void> {
    await this.travel(wanted, (options) => this.page.goto(this.run.urlOf(path), options));
    const hops = this.watch.exchanges
      .filter(({ action, page }) => action === this.watch.action.id && page === this.page)
      .filter(({ request }) => request.isNavigationRequest() && !request.frame().parentFrame())
      .flatMap(({ status }) => (status === 304 ? 200 : (status ?? [])));
    const last = hops.find((status) => status < 300 || status >= 400) ?? 200;
    const allowed = [wanted.status ?? []].flat();
    if (allowed.length === 0) expect(last, `the status of ${path}`).toBeLessThan(400);
    else
      expect(allowed, `the status of ${path}`).toContain(
        hops.find((one) => one >= 300 && one < 400 && allowed.includes(one)) ?? last,
      );
  }

  reload(wanted: Consequences = {}): Promise<void> {
    return this.travel(wanted, (options) => this.page.reload(options));
  }

  async back(wanted: Consequences = {}): Promise<void> {
    await this.travel(wanted, (options) => this.page.goBack(options));
    expect(this.page.url(), 'there is a page to go back to').not.toBe('about:blank');
  }

  async click(locator: Locator, wanted: Consequences = {}, clickCount = 1): Promise<void> {
    let promises = false;
    await this.on(locator, wanted, async (target, timeout) => {
      const control =
        'button, a[href], summary, [role=button], [role=link], [type=submit], [type=button], [type=reset]';
      promises = await target.evaluate((element, selector) => element.closest(selector) !== null, control, { timeout });
      await (await pressable(target)).click({
        clickCount,
        position: await positionIn(target, wanted.at),
        timeout,
        noWaitAfter: true,
      });
    });
    if (!promises || wanted.inert || (await waitFor(1000, () => this.watch.hadEffect()))) return;
    await this.settle();
    expect(await this.watch.hadEffect(), `The click on ${locator} has an effect`).toBe(true);
  }

  dblclick(locator: Locator, wanted: Consequences = {}): Promise<void> {
    return this.click(locator, wanted, 2);
  }

  hover(locator: Locator, wanted: Consequences = {}): Promise<void> {
    return this.on(locator, wanted, async (target, timeout) =>
      target.hover({ position: await positionIn(target, wanted.at), timeout }),
    );
  }

  check(locator: Locator, wanted: Consequences = {}, checked = true): Promise<void> {
    const mustTake = !wanted.inert && wanted.dialog !== 'dismiss';
    return this.on(locator, wanted, (target, timeout) => setChecked(target, checked, timeout, mustTake));
  }

  uncheck(locator: Locator, wanted: Consequences = {}): Promise<void> {
    return this.check(locator, wanted, false);
  }

  /** Brings the target into view; with `at`, scrolls inside it. */
  scroll(locator: Locator, wanted: Consequences = {}): Promise<void> {
    return this.on(locator, wanted, (target) =>
      target.evaluate((element, part) => {
        if (part === undefined) element.scrollIntoView({ block: 'center', behavior: 'instant' });
        else element.scrollTo({ top: (element.scrollHeight - element.clientHeight) * part, behavior: 'instant' });
        return new Promise(requestAnimationFrame);
      }, wanted.at?.[0]),
    );
  }

  fill(locator: Locator, text: string, wanted: Consequences = {}): Promise<void> {
    return this.on(locator, wanted, (target, timeout) => fillIn(target, text, timeout));
  }

  type(locator: Locator, text: string, wanted: Consequences = {}): Promise<void> {
    return this.on(locator, wanted, async (target, timeout) => {
      await expect(target).toBeEditable({ timeout });
      if (!(await factsAbout(target))[0]?.states.focused) await target.press('ControlOrMeta+End', { timeout });
      await this.page.keyboard.type(text);
    });
  }

  select(locator: Locator, options: string | string[], wanted: Consequences = {}): Promise<void> {
    return this.on(locator, wanted, (target, timeout) => target.selectOption(options, { timeout }));
  }

  upload(locator: Locator, files: string[], wanted: Consequences = {}): Promise<void> {
    return this.act(locator, wanted, async (timeout) => {
      const input = locator.and(this.page.locator('input[type=file]'));
      await uploadTo((await input.count()) === 1 ? input : await theOne(locator, timeout), files, timeout);
    });
  }

  press(key: string, wanted: Consequences & { in?: Locator } = {}): Promise<void> {
    if (wanted.in) return this.on(wanted.in, wanted, (target, timeout) => target.press(key, { timeout }));
    return this.act(undefined, wanted, () => this.page.keyboard.press(key));
  }

  drag(locator: Locator, to: Locator, wanted: Consequences = {}): Promise<void> {
    return this.on(locator, wanted, (target, timeout) => dragTo(target, () => theOne(to, timeout), timeout));
  }

  switchTab(to: 'popup' | 'opener', wanted: Consequences = {}): Promise<void> {
    return this.act(undefined, wanted, async (timeout) => {
      const newest = () =>
        this.watch.context
          .pages()
          .slice(1)
          .findLast((page) => page !== this.page);
      const page = to === 'popup' ? await waitFor(timeout, newest) : ((await this.page.opener()) ?? this.page);
      if (!page) throw new Error('No popup is open');
      this.page = page;
      const arrived = () =>
        document.readyState !== 'loading' && (document.URL !== 'about:blank' || document.body?.firstChild);
      await page.waitForFunction(arrived, undefined, { timeout }).catch(() => {});
    });
  }

  setOffline(offline: boolean, wanted: Consequences = {}): Promise<void> {
    return this.act(undefined, wanted, () => {
      this.watch.offline = offline;
      return this.watch.context.setOffline(offline);
    });
  }

  /** Answers `METHOD PATH` from now on. With only a `delay`, the application still answers, but later. */
  async stub(
    line: string,
    answer: { status?: number; body?: Json; delay?: number; abort?: boolean } = {},
  ): Promise<void> {
    const { status, body, delay, abort } = answer;
    const replaces = abort || status !== undefined || body !== undefined || !delay;
    const text = body === undefined ? undefined : textOf(body);
    const contentType =
      typeof body === 'string' && !/^\s*[[{]/.test(body) ? 'text/html; charset=utf-8' : 'application/json';
    await this.run.settle();
    this.delays ||= Boolean(delay);
    await this.watch.context.route('**', async (route) => {
      if (!this.watch.isNamed(route.request(), line)) return route.fallback();
      this.watch.exchangeOf(route.request()).excused = replaces;
      await sleep(delay ?? 0);
      const answered = !replaces
        ? route.fallback()
        : abort
          ? route.abort()
          : route.fulfill({ status, body: text, contentType });
      await answered.catch(() => {});
    });
  }

  /** Sets the page's clock to a time in its own zone, or lets milliseconds pass at once. */
  setClock(time: string | number, wanted: Consequences = {}): Promise<void> {
    const { clock } = this.watch.context;
    return this.act(undefined, wanted, async () =>
      typeof time === 'number'
        ? clock.runFor(time)
        : clock.setSystemTime(
            await this.page.evaluate((text) => Date.parse(text.length === 10 ? `${text}T00:00` : text), time),
          ),
    );
  }

  /** A path in which `*` is one segment, or a matcher. */
  async expectUrl(wanted: Json, patience: Patience = {}): Promise<void> {
    await this.run.settle(this.watch);
    const look = async () => {
      const forms = [this.run.pathOf(this.page.url()), this.page.url()];
      if (typeof wanted !== 'string') return misfit('the URL', wanted, forms[0], 'whole');
      return forms.some((one) => pathMatches(wanted, one)) ? undefined : `expected ${wanted}, got ${forms[0]}`;
    };
    expect(await unmet(this.watch, look, patience, false), 'the problem with the URL').toBeUndefined();
  }

  /** The anchor shows that the right page has loaded. The control is someone who does see the target there. */
  async expectAbsent(target: Link | Link[], wanted: Patience & { anchor: Locator; control?: User }): Promise<void> {
    const { anchor, control, timeout = this.run.timeout } = wanted;
    await this.run.settle(this.watch);
    const look = async () => {
      const count = await countEverywhere(this.page, this.page, [target].flat());
      if (!(await factsAbout(anchor)).some(({ visible }) => visible)) return `the anchor ${anchor} is not visible`;
      return count > 0 ? `${count} visible` : doubtAbout(this.page, this.watch);
    };
    expect(await unmet(this.watch, look, wanted, true), 'what speaks against its absence').toBeUndefined();
    await control?.inOtherTab(this.page.url(), () =>
      expect
        .poll(() => countEverywhere(control.page, control.page, [target].flat()), {
          message: 'the control sees it',
          timeout,
        })
        .toBeGreaterThan(0),
    );
  }

  /** Evaluates a script in the page. Its value must fit `is`, be there to `save`, or else be truthy. */
  async expectScript(
    script: string,
    wanted: Patience & { is?: Json; save?: string; mutates?: boolean } = {},
  ): Promise<void> {
    const { is, save, mutates } = wanted;
    let changed = false;
    const look = async () => {
      const result = await this.page.evaluate((source) => pageActivity.evaluate(source), script);
      const value = result.json === undefined ? undefined : JSON.parse(result.json);
      changed ||= result.changedPage && !mutates;
      if (changed) return 'it changed the page';
      if (save && value !== undefined) this.memory()[save] = value;
      if (is !== undefined) return misfit('the value', is, value, 'json');
      return (save ? (value ?? null) !== null : mutates || value) ? undefined : `it gave ${result.json}`;
    };
    await this.run.settle(mutates ? undefined : this.watch);
    const problem = mutates ? await this.watch.begin().then(look) : await unmet(this.watch, look, wanted, false);
    expect(problem, `the problem with ${script}`).toBeUndefined();
  }
}
