import type { BrowserContext, CDPSession, Frame, Page } from 'playwright-core';
import type { Label, Observation } from '../../model/results.ts';
import { clip, oneLine } from '../../support/text.ts';
import { pathOf } from '../address.ts';
import { withoutNoise } from '../quirks.ts';
import { Action } from './action.ts';
import type { TabOptions } from './driver.ts';
import { Traffic } from './traffic.ts';

const MOST_OBSERVATIONS = 50;
const POLL_MS = 100;

/** The state of one tab, which its steps and its listeners share. */
export class Scene {
  /** Our pages, the oldest first. */
  readonly pages: Page[] = [];
  readonly openers = new WeakMap<Page, Page>();
  readonly traffic = new Traffic(this);
  action = new Action(0, '');
  /** How long the running step may wait. */
  timeoutMs = 5000;
  lost = false;
  offline = false;
  /** When the page said that it is about to ask for another document. */
  leavingSince?: number;
  /** The frame that holds what the last step was about. */
  subject?: Frame;
  /** How far the page's date is from the real one. */
  clockOffset = 0;
  observations: Observation[] = [];
  readonly labels = new Set<Label>();
  /** The targets that a quirk has clicked away. */
  readonly dismissed = new Set<string>();
  /** Where each ref was given out. */
  readonly refs = new Map<string, { frame: Frame; prefix: string }>();
  /** The lines that the agent has been shown, each with the page that it was on. */
  readonly knownLines = new Map<string, string>();
  /** The agent has not been shown the current page. */
  unseenPage = false;
  /** Of the current page the agent has been shown only a dialog. */
  behindDialog = false;
  private readonly sessions = new WeakMap<Page, Promise<CDPSession>>();
  private readonly waiting = new Set<() => void>();
  private wakes = 0;

  /** `lent`: the context is the user's own, and so are the pages in it that we did not open. */
  constructor(
    readonly context: BrowserContext,
    public page: Page,
    readonly options: TabOptions,
    readonly lent: boolean,
  ) {}

  get run(): TabOptions['run'] {
    return this.options.run;
  }

  /** How long the last action's own work may take. A check with a shorter `within` does not cut that off. */
  get workMs(): number {
    return Math.max(this.timeoutMs, this.action.context?.timeoutMs ?? 0);
  }

  /** Where scripts and routes go so that they reach our pages and no others. */
  get reach(): (BrowserContext | Page)[] {
    return this.lent ? this.pages : [this.context];
  }

  /** A line to the browser's own protocol, for what the library does not offer. */
  session(page: Page = this.page): Promise<CDPSession> {
    const session = this.sessions.get(page) ?? this.context.newCDPSession(page);
    this.sessions.set(page, session);
    return session;
  }

  /** Text from the page as one short, masked line. */
  line(text: string, limit = 300): string {
    return clip(oneLine(this.run.masker.text(text)), limit);
  }

  /** An address as a step would write it, unmasked. */
  path(address: string): string {
    if (!/^https?:/.test(address) || !URL.canParse(address)) return address;
    const url = new URL(address);
    return pathOf(this.run.site, url) + url.hash;
  }

  /** Known noise is left out here already, lest it take up the room of a real error. */
  observe(kind: Observation['kind'], text: string): void {
    if (this.observations.length >= MOST_OBSERVATIONS) return;
    this.observations.push(...withoutNoise([{ kind, text: this.line(text, 500) }], this.run.quirks));
  }

  isNoise(text: string): boolean {
    return (this.run.quirks ?? []).some((quirk) => quirk.kind === 'noise' && text.includes(quirk.text));
  }

  /** Something happened that whoever waits should look at. */
  wake(): void {
    this.wakes++;
    for (const resume of this.waiting) resume();
  }

  /**
   * Asks `probe` whenever something happens, until it gives a result. The last asking starts only after the time is up,
   * so a slow machine cannot make it miss what came in time.
   */
  async until<T>(ms: number, probe: (last: boolean) => Promise<T | undefined> | T | undefined): Promise<T | undefined> {
    const end = Date.now() + ms;
    for (;;) {
      const last = Date.now() >= end || this.lost || this.run.signal?.aborted === true;
      const wakes = this.wakes;
      const result = await probe(last);
      if (result !== undefined || last) return result;
      if (wakes === this.wakes) await this.pause(Math.min(POLL_MS, end - Date.now()));
    }
  }

  private pause(ms: number): Promise<void> {
    return new Promise((resolve) => {
      const resume = () => {
        clearTimeout(timer);
        this.waiting.delete(resume);
        resolve();
      };
      const timer = setTimeout(resume, Math.max(ms, 0));
      this.waiting.add(resume);
    });
  }
}
