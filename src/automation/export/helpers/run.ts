import { randomInt } from 'node:crypto';
import type { TestInfo } from '@playwright/test';

// biome-ignore lint/suspicious/noExplicitAny: replies have no declared shape
export type Data = Record<string, any>;

export interface Participant {
  /** What follows its pages, if it has any. */
  watch?: object;
  /** Waits for what its last action started, and fails if that went wrong. */
  settle(): Promise<void>;
  confirmIdentity(): Promise<void>;
  close(): Promise<void>;
}

/** Values that steps save. Reading one that was never saved is an error, so `undefined` cannot end up in a URL. */
export function savedValues(initial: Data = {}): Data {
  return new Proxy(initial, {
    get(values, name) {
      if (typeof name === 'symbol' || name in values || name === 'then') return Reflect.get(values, name);
      throw new Error(`${name} was never saved`);
    },
  });
}

/** One test's data, actors and cleanup. */
export class Run {
  readonly data = savedValues({
    uid: String.fromCharCode(randomInt(97, 123)) + randomInt(36 ** 8, 36 ** 9).toString(36),
  });
  readonly participants: Participant[] = [];
  /** How long one step waits. */
  timeout = 5000;
  controlsClock = false;
  logsOut = false;
  protected readonly baseUrl: string;
  protected readonly origins: string[];
  protected readonly cleanups: (() => Promise<unknown>)[] = [];

  constructor(baseUrl: string | undefined, otherOrigins: string[] = []) {
    if (!baseUrl) throw new Error('Set BASE_URL to the address of the application.');
    this.baseUrl = new URL(baseUrl).href.replace(/\/*(?:[?#].*)?$/, '');
    this.origins = [baseUrl, ...otherOrigins].map((url) => new URL(url).origin);
  }

  /** Keeps the base URL's own path: `/cart` under `http://host/shop` is `/shop/cart`. */
  urlOf(path: string): string {
    const url = /^[a-z][a-z\d+.-]*:\/\//i.test(path) ? path : `${this.baseUrl}/${path.replace(/^\//, '')}`;
    if (!this.owns(url)) throw new Error(`${new URL(url).origin} is outside the application`);
    return url;
  }

  pathOf(url: string): string {
    const rest = url.slice(this.baseUrl.length);
    return url.startsWith(this.baseUrl) && /^(?:[/?#]|$)/.test(rest) ? rest.replace(/^\/?/, '/') : url;
  }

  owns(url: string): boolean {
    return this.origins.includes(new URL(url).origin);
  }

  /** Waits for everyone's last action, apart from the one that this watch follows. */
  async settle(except?: object): Promise<void> {
    for (const participant of this.participants)
      if (!except || participant.watch !== except) await participant.settle();
  }

  /** Steps for the end of the test, however it went. They run before those that were given earlier. */
  cleanUp(...steps: (() => Promise<unknown>)[]): void {
    this.cleanups.unshift(...steps);
  }

  /** A cleanup step that fails does not fail the test; it is noted in the report. */
  async finish(info: TestInfo): Promise<void> {
    try {
      if (info.status !== 'passed') return;
      await this.settle();
      if (!this.logsOut) for (const participant of this.participants) await participant.confirmIdentity();
    } finally {
      await this.settle().catch(() => {});
      for (const step of this.cleanups) {
        try {
          await step();
          await this.settle();
        } catch (error) {
          // A step that needs a value which was never saved has nothing to remove.
          const description = (error as Error).message;
          if (!description.endsWith('was never saved')) info.annotations.push({ type: 'not cleaned up', description });
        }
      }
      for (const participant of this.participants) await participant.close();
    }
  }
}
