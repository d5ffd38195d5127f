import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import { codeOf, messageOf } from '../errors.ts';
import { oneLine } from '../text.ts';
import { ServiceError } from './error.ts';
import { isRateLimited, waitOf } from './rate-limit.ts';
import { parseReply } from './reply.ts';

export interface ServiceOptions {
  /** Such as `GitLab`. */
  name: string;
  /** The profile key that describes it, for remedies. */
  section: string;
  /** What each path is appended to. Nothing is ever sent to another origin. */
  url: string;
  headers: Record<string, string>;
  timeoutMs: number;
  signal?: AbortSignal;
  /** The least time between two writes. */
  writeGapMs?: number;
}

interface Call {
  method: string;
  url: string;
  body?: unknown;
  /** A write is repeated only when the service said that it did not act. */
  write: boolean;
}

interface Answer {
  status: number;
  headers: Headers;
  text: string;
}

const ATTEMPTS = 5;
const LONGEST_WAIT_MS = 65_000;
const MOST_PAGES = 500;
const NEVER_CONNECTED = new Set(['ECONNREFUSED', 'ENOTFOUND', 'EAI_AGAIN', 'UND_ERR_CONNECT_TIMEOUT']);

export const basicAuth = (user: string, password: string): string =>
  `Basic ${Buffer.from(`${user}:${password}`).toString('base64')}`;

export const queryOf = (values: Record<string, string | number>): string =>
  Object.entries(values)
    .map(([name, value]) => `${name}=${encodeURIComponent(value)}`)
    .join('&');

/** A JSON API outside the project: a tracker, a test management system or a log server. */
export class Service {
  private lastWrite = 0;

  constructor(private readonly options: ServiceOptions) {}

  /** With a body it is a POST that only reads, such as a search. */
  async read<T>(path: string, shape: z.ZodType<T>, body?: unknown): Promise<T> {
    const call = { method: body === undefined ? 'GET' : 'POST', url: this.options.url + path, body, write: false };
    return this.parsed(call, await this.send(call), shape);
  }

  async write<T>(path: string, shape: z.ZodType<T>, body: unknown, method = 'POST'): Promise<T> {
    await sleep(Math.max(0, this.lastWrite + (this.options.writeGapMs ?? 0) - Date.now()));
    const call = { method, url: this.options.url + path, body, write: true };
    const answer = await this.send(call);
    this.lastWrite = Date.now();
    return this.parsed(call, answer, shape);
  }

  /** Every item of a list that pages by `Link` headers, each once. */
  async list<T>(path: string, item: z.ZodType<T>): Promise<T[]> {
    const items = new Map<string, T>();
    let url = this.options.url + path;
    for (let page = 0; page < MOST_PAGES; page++) {
      const call = { method: 'GET', url, write: false };
      const answer = await this.send(call);
      const known = items.size;
      const found = this.parsed(call, answer, z.array(item).nullable()) ?? [];
      for (const one of found) items.set(JSON.stringify(one), one);
      const next = /<([^>]+)>\s*;\s*rel="next"/.exec(answer.headers.get('link') ?? '')?.[1];
      // Some endpoints ignore paging, and give the same items for every page.
      if (!next || (page > 0 && items.size === known)) return [...items.values()];
      // A server behind a proxy names itself by another address; only its query is of use then.
      const named = new URL(next, url);
      url = named.origin === new URL(url).origin ? named.href : new URL(named.search, url).href;
    }
    throw new ServiceError('unreadable', `${this.options.name}: the list at ${path} does not end.`, this.remedy);
  }

  private get remedy(): string {
    return `Check \`${this.options.section}\` in .qa/profile.yaml.`;
  }

  private place({ method, url }: Call): string {
    return `${this.options.name}: ${method} ${url.replace(/(\?(?!\/)|&).*/, '')}`;
  }

  private parsed<T>(call: Call, answer: Answer, shape: z.ZodType<T>): T {
    return parseReply(shape, answer.text, this.place(call), this.remedy);
  }

  private async send(first: Call): Promise<Answer> {
    let call = first;
    for (let attempt = 1; ; attempt++) {
      const answer = await this.once(call);
      const { status, headers, text } = answer;
      if (status < 300) return answer;
      const limited = isRateLimited(status, headers, text);
      const location = headers.get('location');
      let wait: number | undefined;
      if (limited) wait = waitOf(headers);
      else if (status >= 500 && !call.write && attempt < 3) wait = 200 * attempt;
      else if (status < 400 && location) {
        call = this.redirected(call, status, location);
        wait = 0;
      }
      if (wait !== undefined && wait <= LONGEST_WAIT_MS && attempt < ATTEMPTS) {
        await sleep(wait, undefined, { signal: this.options.signal });
      } else if (limited) {
        const next = `Try again in ${Math.max(1, Math.ceil((wait ?? 0) / 60_000))} min.`;
        throw new ServiceError('rate-limited', `${this.place(call)}: the rate limit is used up.`, next);
      } else throw this.refusal(call, answer);
    }
  }

  private redirected(call: Call, status: number, location: string): Call {
    const target = new URL(location, call.url);
    const keepsMethod = call.method === 'GET' || status === 307 || status === 308;
    if (keepsMethod && target.origin === new URL(this.options.url).origin) return { ...call, url: target.href };
    const message = `${this.place(call)} redirects to ${target.origin}${target.pathname}, which is not followed.`;
    throw new ServiceError('rejected', message, this.remedy);
  }

  private async once(call: Call): Promise<Answer> {
    const { headers, timeoutMs, signal } = this.options;
    const timeout = AbortSignal.timeout(timeoutMs);
    try {
      const response = await fetch(call.url, {
        method: call.method,
        headers: {
          accept: 'application/json',
          'content-type': 'application/json',
          'user-agent': 'proofmark',
          // A kept connection that the server has just dropped would leave it unknown whether a write arrived.
          connection: 'close',
          ...headers,
        },
        body: call.body === undefined ? undefined : JSON.stringify(call.body),
        redirect: 'manual',
        signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
      });
      return { status: response.status, headers: response.headers, text: await response.text() };
    } catch (error) {
      const cause = (error as Error).cause ?? error;
      const what = timeout.aborted ? `no answer within ${timeoutMs / 1000} s` : (codeOf(cause) ?? messageOf(cause));
      const reached = !NEVER_CONNECTED.has(codeOf(cause) ?? '');
      throw new ServiceError('unavailable', `${this.place(call)}: ${what}.`, `Try again. ${this.remedy}`, reached);
    }
  }

  private refusal(call: Call, { status, text }: Answer): ServiceError {
    // A long body is left out rather than cut: half an echoed secret would not be masked.
    const said = text.length < 600 && !text.trimStart().startsWith('<') ? oneLine(text) : '';
    const message = `${this.place(call)} answered ${status}${said && ` ${said}`}`;
    const token = `the token that \`${this.options.section}.token\` names`;
    if (status === 401 || status === 403) {
      return new ServiceError('unauthorized', message, `Check that ${token} is valid and has the rights for this.`);
    }
    if (status === 404 || status === 410) {
      return new ServiceError('not-found', message, `Check the address, and that ${token} may see it.`);
    }
    if (status >= 500) return new ServiceError('unavailable', message, 'Try again later.', true);
    return new ServiceError('rejected', message, this.remedy);
  }
}
