import type { BrowserContext, Download, Page, Request } from '@playwright/test';
import { pathMatches } from '../../../scenario/request.ts';
import type { Run } from './run.ts';
import { waitFor } from './values.ts';

export interface Exchange {
  request: Request;
  page?: Page;
  action: number;
  status?: number;
  error?: string;
  /** The test caused or expected its failure. */
  excused?: boolean;
  /** For a navigation: the browser has shown its document, or given up. */
  ended?: boolean;
  /** No action caused it. */
  background?: boolean;
}

export interface DialogAnswer {
  dialog?: string;
  answer?: string;
}

export const WATCHES = new WeakMap<BrowserContext, Watch>();

/** What one person's pages do in answer to each action. */
export class Watch {
  readonly run: Run;
  readonly context: BrowserContext;
  readonly exchanges: Exchange[] = [];
  action = { id: 0, wanted: {} as DialogAnswer, noticed: false, dialogs: 0, downloads: [] as Download[] };
  /** Checks that held while a write was under way. A refusal of that write may take them back. */
  provisional: (() => Promise<string | undefined>)[] = [];
  offline = false;
  protected judged = 0;
  protected readsHang = false;
  protected unsettled = false;

  constructor(run: Run, context: BrowserContext) {
    this.run = run;
    this.context = context;
    WATCHES.set(context, this);
    context.on('request', (request) => this.exchangeOf(request));
    context.on('response', (response) =>
      Object.assign(this.exchangeOf(response.request()), { status: response.status() }),
    );
    context.on('requestfailed', (request) => {
      const exchange = this.exchangeOf(request);
      // Some browsers report an answer with no body as aborted.
      if (exchange.status === undefined || !/ABORTED/.test(`${request.failure()?.errorText}`))
        exchange.error = request.failure()?.errorText;
      exchange.ended = true;
      exchange.excused ||= this.offline || /ABORTED|cancel/i.test(exchange.error ?? '');
    });
    context.on('dialog', (dialog) => {
      this.action.dialogs++;
      const answer = this.action.wanted.dialog ?? (dialog.type() === 'beforeunload' ? 'accept' : 'dismiss');
      (answer === 'accept'
        ? dialog.accept(this.action.wanted.answer ?? dialog.defaultValue())
        : dialog.dismiss()
      ).catch(() => {});
    });
    context.on('page', (page) => {
      const notice = () => Object.assign(this.action, { noticed: true });
      notice();
      page.on('close', notice);
      page.on('framenavigated', (frame) => {
        const own = this.exchanges.filter(
          (one) => one.page === page && one.status && one.request.isNavigationRequest(),
        );
        for (const one of own) one.ended ||= one.request.frame() === frame;
      });
      page.on('download', (download) => this.action.downloads.push(download));
    });
  }

  exchangeOf(request: Request): Exchange {
    const known = this.exchanges.findLast((one) => one.request === request);
    if (known) return known;
    const exchange: Exchange = { request, action: this.action.id };
    try {
      exchange.page = request.frame().page();
    } catch {
      // A worker's request, or the first of a popup, has no page yet.
    }
    this.exchanges.push(exchange);
    return exchange;
  }

  /** Whether a request is `METHOD PATH`, in which `*` is one segment. */
  isNamed(request: Request, line: string): boolean {
    const [, method, path = ''] = /^(\w+) (.*)$/s.exec(line) ?? [];
    return (
      request.method() === method &&
      [this.run.pathOf(request.url()), request.url()].some((one) => pathMatches(path, one))
    );
  }

  carriesData({ request }: Exchange): boolean {
    return ['fetch', 'xhr', 'document'].includes(request.resourceType()) && this.run.owns(request.url());
  }

  /** Marks the requests that no action caused, while the page that knows is still there. */
  async markBackground(): Promise<void> {
    const open = this.exchanges
      .slice(this.judged)
      .filter((one) => this.carriesData(one) && !one.request.isNavigationRequest());
    const lines = open.length > 0 ? (await this.inFrames(() => globalThis.pageActivity?.background(), [])).flat() : [];
    for (const one of open) one.background ??= lines.includes(`${one.request.method()} ${one.request.url()}`);
  }

  /** Whether it is a write that an action caused. */
  isWrite(exchange: Exchange): boolean {
    return (
      !exchange.background &&
      this.carriesData(exchange) &&
      !['GET', 'HEAD', 'OPTIONS'].includes(exchange.request.method())
    );
  }

  unanswered(): Exchange[] {
    return this.exchanges.slice(this.judged).filter(({ status, error }) => status === undefined && error === undefined);
  }

  isWriting(): boolean {
    return this.unanswered().some((one) => this.isWrite(one));
  }

  /** Whether it failed, and the page did not try again with success. */
  stayedBroken(failed: Exchange, lowest: number): boolean {
    const { request, status = 0, error } = failed;
    const repeats = (one: Exchange) =>
      one.request.url() === request.url() &&
      one.request.method() === request.method() &&
      (!this.isWrite(failed) || one.action === failed.action);
    const later = this.exchanges.slice(this.exchanges.indexOf(failed) + 1).filter(repeats);
    return (error !== undefined || status >= lowest) && !later.some((one) => !one.error && Number(one.status) < 400);
  }

  describe({ request, status, error }: Exchange): string {
    return `${request.method()} ${this.run.pathOf(request.url())} ${error ?? status ?? '(no reply)'}`;
  }

  /** Asks each frame. One that is being replaced, or has not arrived, gives `otherwise`. */
  inFrames<T>(ask: () => T, otherwise: Awaited<T>): Promise<Awaited<T>[]> {
    const frames = this.context.pages().flatMap((page) => page.frames().filter((frame) => frame.url()));
    return Promise.all(frames.map((frame) => frame.evaluate(ask).catch(() => otherwise))) as Promise<Awaited<T>[]>;
  }

  async begin(wanted: DialogAnswer = {}): Promise<void> {
    await this.inFrames(() => [globalThis.pageReader?.remember(), globalThis.pageActivity?.begin()], []);
    this.action = { id: this.action.id + 1, wanted, noticed: false, dialogs: 0, downloads: [] };
    this.readsHang = false;
    this.unsettled = true;
  }

  async hadEffect(): Promise<boolean> {
    const { id, noticed, dialogs, downloads } = this.action;
    const navigated = this.exchanges.some((one) => one.action === id && one.request.isNavigationRequest());
    if (noticed || navigated || dialogs + downloads.length > 0) return true;
    return (await this.inFrames(() => globalThis.pageActivity?.hadEffect(), true)).includes(true);
  }

  /** What the last action has left to do: a `request` that only reads, or other `work`. */
  async pending(): Promise<'request' | 'work' | undefined> {
    const left = await this.inFrames(() => globalThis.pageActivity?.pending(), 'work');
    await this.markBackground();
    const loading = this.unanswered().filter(
      ({ request, action }) => action === this.action.id && ['document', 'script'].includes(request.resourceType()),
    );
    const arriving = ({ request, page, action, status, ended }: Exchange) =>
      action === this.action.id &&
      status &&
      !ended &&
      page?.isClosed() === false &&
      request.isNavigationRequest() &&
      !request.frame().isDetached();
    if (left.includes('work') || this.isWriting() || this.exchanges.some(arriving)) return 'work';
    const workers = loading.length > 0 ? (await this.inFrames(() => globalThis.pageActivity?.workers, [])).flat() : [];
    return left.includes('request') || loading.some(({ request }) => !workers.includes(request.url()))
      ? 'request'
      : undefined;
  }

  /**
   * Polls until `look` finds no problem while the page is at rest, and gives the last problem. A read that hangs is
   * excused when the time is up, unless the check is `strict`: one that could be true in passing.
   */
  async holdsAtRest(
    look: () => Promise<string | undefined>,
    timeout: number,
    strict: boolean,
    isNews?: () => boolean,
  ): Promise<string | undefined> {
    const attempt = () => look().catch((error: Error) => error.message);
    let problem: string | undefined;
    const [start, patience] = [Date.now(), Math.max(timeout, this.run.timeout)];
    // A short timeout limits only the wait for the check to hold. Timers and animations may outlast even a long one.
    await waitFor(patience + 4000, async () => {
      const waited = Date.now() - start;
      const late = waited >= patience;
      const before = await this.pending();
      problem = await attempt();
      if (problem) return waited >= timeout;
      const left = before ?? (await this.pending());
      if (left && isNews?.()) return this.provisional.push(attempt);
      if (!left || (left === 'request' && !strict && (late || this.readsHang))) {
        this.readsHang ||= Boolean(left);
        return true;
      }
      problem = 'it holds for now, but the page is still waiting for something';
      return late && left === 'request';
    });
    return problem;
  }

  /** Waits for the last action's work. A write of its own that failed fails the test, whatever the page shows. */
  async settle(): Promise<void> {
    if (!this.unsettled) return;
    this.unsettled = false;
    const patience = Date.now() + 2000;
    await waitFor(Math.max(this.run.timeout, 2000), async () => {
      const left = await this.pending();
      return !left || (left === 'request' && (this.readsHang || Date.now() > patience));
    });
    const seen = this.exchanges.slice(this.judged);
    await this.markBackground();
    const writes = seen.filter((one) => this.isWrite(one) && !one.excused);
    const bad = writes.find((one) => this.stayedBroken(one, 500) || this.unanswered().includes(one));
    const checks = this.provisional.splice(0);
    this.judged += seen.length;
    if (bad) throw new Error(`A write of the page failed: ${this.describe(bad)}`);
    const refused = writes.find(({ status = 0 }) => status >= 400);
    for (const check of refused ? checks : []) {
      if (refused && (await check())) throw new Error(`A check held only until ${this.describe(refused)}`);
    }
  }
}
