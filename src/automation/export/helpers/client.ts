import { readFileSync } from 'node:fs';
import { type APIRequestContext, type APIResponse, request as apiRequest } from '@playwright/test';
import { expect } from './expect.ts';
import { Reply } from './reply.ts';
import { type Data, type Participant, type Run, savedValues } from './run.ts';
import { stringifyJson, textOf } from './values.ts';

export interface Identity<Self> {
  /** Sent with each API request. */
  headers?: (self: Self) => Record<string, () => string>;
  login?: (self: Self) => Promise<void>;
  whoami?: (self: Self) => Promise<void>;
}

export interface Sending {
  headers?: Record<string, string>;
  body?: unknown;
  raw?: string;
  form?: Record<string, unknown>;
  /** A value `{ file, name, type }` is a file. */
  multipart?: Record<string, unknown>;
  /** Any 2xx by default. A redirect is followed unless its status is expected. */
  status?: number | number[];
  /** The JSONPath of each value to keep in `data`. */
  save?: Record<string, string>;
  timeout?: number;
}

export function payloadOf({ body, raw, form, multipart }: Sending): {
  type?: string;
  data?: Buffer;
  multipart?: FormData;
} {
  if (body !== undefined) return { type: 'application/json', data: Buffer.from(stringifyJson(body)) };
  if (raw !== undefined) return { type: 'text/plain; charset=utf-8', data: Buffer.from(raw) };
  const fields = Object.entries<Data[string]>(form ?? multipart ?? {}).flatMap(([name, values]) =>
    [values].flat().map((value) => [name, multipart && value?.file ? value : textOf(value ?? '')]),
  );
  if (form) return { type: 'application/x-www-form-urlencoded', data: Buffer.from(`${new URLSearchParams(fields)}`) };
  const parts = new FormData();
  for (const [name, value] of fields) {
    parts.append(name, value.file ? new File([readFileSync(value.file)], value.name, { type: value.type }) : value);
  }
  return multipart ? { multipart: parts } : {};
}

export async function replyOf(response: APIResponse): Promise<Reply> {
  const headers = response.headers();
  const [, charset = 'utf-8'] = /charset="?([\w-]+)/i.exec(headers['content-type'] ?? '') ?? [];
  return new Reply(response.status(), new TextDecoder(charset).decode(await response.body()), headers);
}

/** Someone who calls the application's API, with cookies of their own. */
export class Client implements Participant {
  /** What the login saved, such as a token. */
  readonly saved = savedValues();
  readonly run: Run;
  protected readonly identity: Identity<this>;
  protected stage: 'new' | 'logging in' | 'logged in' = 'new';
  protected context?: Promise<APIRequestContext>;

  constructor(run: Run, identity: Identity<Client> = {}) {
    this.run = run;
    this.identity = identity;
    run.participants.push(this);
  }

  async signIn(): Promise<void> {
    if (this.stage !== 'new') return;
    this.stage = 'logging in';
    await this.logIn();
    this.stage = 'logged in';
    await this.confirmIdentity();
  }

  protected async logIn(): Promise<void> {
    await this.identity.login?.(this);
  }

  async confirmIdentity(): Promise<void> {
    if (this.stage === 'logged in') await this.identity.whoami?.(this);
  }

  /** Sends `METHOD PATH`, and checks the status. */
  async api(line: string, sending: Sending = {}): Promise<Reply> {
    await this.run.settle();
    const [, method = 'GET', path = ''] = /^(\w+) (.*)$/s.exec(line) ?? [];
    const { type, ...payload } = payloadOf(sending);
    const headers = { ...(type && { 'content-type': type }), ...this.credentials(), ...sending.headers };
    const reply = await this.follow(this.run.urlOf(path), { method, headers, ...payload }, sending);
    const unsaved = reply.saveInto(this.memory(), sending.save);
    expect(reply, line).toHaveStatus(sending.status);
    if (reply.status < 400) expect(unsaved, 'paths that select nothing to save').toEqual([]);
    return reply;
  }

  /** Follows redirects within the application. Credentials do not follow one to another origin. */
  private async follow(url: string, sent: Data, sending: Sending, hops = 0): Promise<Reply> {
    const options = { ...sent, timeout: sending.timeout ?? this.run.timeout, maxRedirects: 0, failOnStatusCode: false };
    const reply = await replyOf(await (await this.requests()).fetch(url, options));
    const { status, headers } = reply;
    const redirects = [301, 302, 303, 307, 308].includes(status) && ![sending.status].flat().includes(status);
    if (!redirects || !headers.location || hops === 20) return reply;
    const next = new URL(headers.location, url);
    const toGet = status === 303 ? sent.method !== 'HEAD' : status < 303 && sent.method === 'POST';
    const { 'content-type': type, ...own } = sent.headers;
    const kept = { ...(type && !toGet && { 'content-type': type }), ...(next.origin === new URL(url).origin && own) };
    return this.follow(
      this.run.urlOf(next.href),
      { ...(toGet ? { method: 'GET' } : sent), headers: kept },
      sending,
      hops + 1,
    );
  }

  /** Where a step saves its values. */
  memory(): Data {
    return this.stage === 'logging in' ? this.saved : this.run.data;
  }

  /** During the login, a header that needs a value of that login is left out. */
  protected credentials(): Record<string, string> {
    const headers: Record<string, string> = {};
    for (const [name, value] of Object.entries(this.identity.headers?.(this) ?? {})) {
      try {
        headers[name] = value();
      } catch (error) {
        if (this.stage !== 'logging in') throw error;
      }
    }
    return headers;
  }

  protected requests(): Promise<APIRequestContext> {
    this.context ??= apiRequest.newContext({ storageState: { cookies: [], origins: [] } });
    return this.context;
  }

  async settle(): Promise<void> {}

  async close(): Promise<void> {
    await (await this.context)?.dispose();
  }
}
