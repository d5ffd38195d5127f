import type { RequestRecord } from '../../model/results.ts';
import type { Masker } from '../../secrets/masker.ts';
import { belongsTo, isWrite, pathOf } from '../address.ts';
import { captured } from '../captured.ts';
import type { Site } from '../options.ts';
import { textOf } from './charset.ts';
import type { CookieJar } from './cookie-jar.ts';
import { type Breakdown, exchange, type Incoming, type Outgoing } from './exchange.ts';

const MAX_REDIRECTS = 20;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);
const USUAL_HEADERS = { accept: '*/*', 'accept-encoding': 'gzip, deflate, br', 'user-agent': 'proofmark' };
/** Any other header may be a credential. */
const HARMLESS_HEADERS = /^(accept(-language|-encoding)?|content-type|user-agent|traceparent|x-request-id)$/;

export interface Sender {
  site: Site;
  masker: Masker;
  jar: CookieJar;
  timeoutMs: number;
  signal?: AbortSignal;
  /** Statuses that end the request although they redirect. */
  stopAt?: number[];
}

export interface HttpReply {
  status: number;
  headers: Record<string, string>;
  /** Unmasked and whole. */
  text: string;
}

/** `refused` and `denied` are the tool's own guards: another origin, and `writes: deny`. */
export type NoReply = Breakdown | { cause: 'refused' | 'denied'; error: string };

export interface Hop {
  request: Outgoing;
  reply: HttpReply | Breakdown;
  ms: number;
}

export interface Sent {
  /** Each request that went out, redirects included. */
  hops: Hop[];
  end: HttpReply | NoReply;
}

/** The two halves of `METHOD PATH`. A bare path is a GET. */
export function splitRequest(text: string): { method: string; path: string } {
  const [, method = 'GET', path = ''] = /^(?:([A-Za-z]+)\s+)?(.*)$/s.exec(text.trim()) ?? [];
  return { method: method.toUpperCase(), path };
}

function guard(request: Outgoing, redirected: boolean, { site }: Sender): NoReply | undefined {
  if (!belongsTo(site, request.url)) {
    const place = request.url.origin === 'null' ? request.url.protocol : request.url.origin;
    const error = `${redirected ? 'redirected to ' : ''}${place}${redirected ? ', which' : ''} is outside the environment`;
    return { cause: 'refused', error: `${error}; add it to origins in the profile if it belongs there` };
  }
  if (site.writes === 'deny' && isWrite(request.method)) {
    return { cause: 'denied', error: `${request.method} was not sent: the environment has writes: deny` };
  }
  return undefined;
}

const keepHeaders = (headers: Record<string, string>, keep: (name: string) => boolean): Record<string, string> =>
  Object.fromEntries(Object.entries(headers).filter(([name]) => keep(name)));

function redirected(request: Outgoing, status: number, url: URL): Outgoing {
  const toGet = status === 303 ? request.method !== 'HEAD' : status < 303 && request.method === 'POST';
  if (!toGet) return { ...request, url };
  return { method: 'GET', url, headers: keepHeaders(request.headers, (name) => !name.startsWith('content-')) };
}

/** The request as it goes out: with the jar's cookies, and away from its first origin with no credentials. */
function dressed(request: Outgoing, first: URL, jar: CookieJar): Outgoing {
  const away = request.url.origin !== first.origin;
  const own = away ? keepHeaders(request.headers, (name) => HARMLESS_HEADERS.test(name)) : request.headers;
  // Cookies ignore ports, so another port of the same host would get the first origin's.
  const cookie = away && request.url.hostname === first.hostname ? '' : jar.headerFor(request.url);
  return { ...request, headers: { ...USUAL_HEADERS, ...(cookie && { cookie }), ...own } };
}

const read = (reply: Incoming): HttpReply => ({ status: reply.status, headers: reply.headers, text: textOf(reply) });

/** Sends a request within the environment's rules, and follows its redirects. It never throws. */
export async function send(first: Outgoing, sender: Sender): Promise<Sent> {
  const hops: Hop[] = [];
  for (let next = first; hops.length <= MAX_REDIRECTS; ) {
    const refusal = guard(next, hops.length > 0, sender);
    if (refusal) return { hops, end: refusal };
    const request = dressed(next, first.url, sender.jar);
    const started = Date.now();
    const incoming = await exchange(request, sender);
    const reply = 'cause' in incoming ? incoming : read(incoming);
    hops.push({ request, reply, ms: Date.now() - started });
    if ('cause' in incoming) return { hops, end: reply };

    await sender.jar.store(incoming.setCookies, request.url);
    const { status, headers } = incoming;
    if (!REDIRECTS.has(status) || sender.stopAt?.includes(status) || !headers.location) return { hops, end: reply };
    // Node reads header bytes as Latin-1; browsers read a Location as UTF-8.
    const location = Buffer.from(headers.location, 'latin1').toString();
    if (!URL.canParse(location, request.url)) return { hops, end: reply };
    next = redirected(next, status, new URL(location, request.url));
    const body = next.url.origin !== first.url.origin && next.body?.toString();
    if (body && sender.masker.text(body) !== body) {
      return { hops, end: { cause: 'refused', error: `a ${status} would take a secret to ${next.url.origin}` } };
    }
  }
  return { hops, end: { cause: 'broken', error: `more than ${MAX_REDIRECTS} redirects` } };
}

/** A hop as evidence. Call it after the step has saved its values, so that a fresh token is already a known secret. */
export function recordOf(
  { request, reply, ms }: Hop,
  { site, masker, replyLimit }: Pick<Sender, 'site' | 'masker'> & { replyLimit?: number },
): RequestRecord {
  const sentHeaders = keepHeaders(
    request.headers,
    (name) => request.headers[name] !== Reflect.get(USUAL_HEADERS, name),
  );
  return {
    via: 'api',
    method: request.method,
    path: masker.text(pathOf(site, request.url)),
    status: reply.status,
    write: isWrite(request.method),
    ms,
    requestHeaders: masker.headers(sentHeaders),
    ...(request.body && { requestBody: captured(request.body.toString(), masker) }),
    ...('cause' in reply
      ? { error: reply.error }
      : { replyHeaders: masker.headers(reply.headers), replyBody: captured(reply.text, masker, replyLimit) }),
  };
}
