import { once } from 'node:events';
import { createServer, request as httpRequest, type IncomingHttpHeaders, type IncomingMessage } from 'node:http';
import { request as httpsRequest } from 'node:https';
import type { AddressInfo } from 'node:net';
import type { Duplex } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { messageOf } from '../../support/errors.ts';

export interface Message {
  headers: IncomingHttpHeaders;
  body: Buffer;
}

export interface Sent extends Message {
  method: string;
  /** Path and query, as on the wire. */
  url: string;
}

export interface Answer extends Message {
  status: number;
}

/** Decides the answer to a request. `forward` asks the application. */
export type Interceptor = (sent: Sent, forward: () => Promise<Answer>) => Promise<Answer>;

export interface TestProxy {
  /** The base URL to give the test. */
  url: string;
  /** The base URL's own path, with no slash at its end. */
  prefix: string;
  intercept: Interceptor;
  close(): void;
}

const HOP_HEADERS = ['connection', 'keep-alive', 'transfer-encoding', 'content-length'];
/** A cached or compressed reply could not be changed. */
const OPAQUE_HEADERS = ['accept-encoding', 'if-none-match', 'if-modified-since'];

export const isText = ({ headers }: Message): boolean =>
  /json|text|xml|urlencoded|form-data/.test(headers['content-type'] ?? '');

/** The message with one origin put for another, so that neither side notices the proxy. */
function readdressed<M extends Message>(message: M, from: string, to: string, dropped: string[]): M {
  const swap = (text: string): string => text.replaceAll(from, to);
  const headers = Object.entries(message.headers)
    .filter(([name]) => !dropped.includes(name))
    .map(([name, value]) => [name, Array.isArray(value) ? value.map(swap) : swap(String(value))]);
  const body = isText(message) ? Buffer.from(swap(message.body.toString('latin1')), 'latin1') : message.body;
  return { ...message, headers: Object.fromEntries(headers), body };
}

const loopbackCookie = (cookie: string): string => cookie.replace(/;\s*(domain=[^;]*|secure)(?=;|$)/gi, '');

/** A loopback proxy for one application. It reaches no other address, whatever a request names. */
export async function startProxy(baseUrl: string): Promise<TestProxy> {
  const target = new URL(baseUrl);
  const open = (method: string | undefined, path: string | undefined, headers: IncomingHttpHeaders) =>
    (target.protocol === 'https:' ? httpsRequest : httpRequest)(target.origin, {
      method,
      path,
      headers: { ...headers, host: target.host },
      agent: false,
    });
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const tunnels = new Set<Duplex>();
  const prefix = target.pathname.replace(/\/+$/, '');
  const proxy: TestProxy = {
    url: `${origin}${prefix}`,
    prefix,
    intercept: (_sent, forward) => forward(),
    close() {
      for (const tunnel of tunnels) tunnel.destroy();
      server.close().closeAllConnections();
    },
  };

  server.on('request', async (request, response) => {
    try {
      const { method = 'GET', url = '/', headers } = request;
      const sent = { method, url, headers, body: await buffer(request) };
      const forward = async (): Promise<Answer> => {
        const outgoing = readdressed(sent, origin, target.origin, [...HOP_HEADERS, ...OPAQUE_HEADERS]);
        const [reply] = (await once(open(method, url, outgoing.headers).end(outgoing.body), 'response')) as [
          IncomingMessage,
        ];
        const status = reply.statusCode ?? 502;
        // A stream of events never ends, so it passes through as it comes.
        if (reply.headers['content-type']?.includes('event-stream')) {
          reply.pipe(response.writeHead(status, reply.headers).on('close', () => reply.destroy()));
          return { status, headers: {}, body: Buffer.alloc(0) };
        }
        const answer = readdressed(
          { status, headers: reply.headers, body: await buffer(reply) },
          target.origin,
          origin,
          HOP_HEADERS,
        );
        answer.headers['set-cookie'] = answer.headers['set-cookie']?.map(loopbackCookie) ?? [];
        return answer;
      };
      const answer = await proxy.intercept(sent, forward);
      if (!response.headersSent) response.writeHead(answer.status, answer.headers).end(answer.body);
    } catch (error) {
      if (!response.headersSent) response.writeHead(502);
      response.end(`The application did not answer: ${messageOf(error)}`);
    }
  });

  server.on('upgrade', (request, client: Duplex) => {
    tunnels.add(client.on('error', () => client.destroy()));
    open(request.method, request.url, { ...request.headers, origin: target.origin })
      .on('upgrade', ({ headers }, application, head) => {
        tunnels.add(application.on('error', () => client.destroy()));
        const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
        client.write(`HTTP/1.1 101 Switching Protocols\r\n${lines.join('')}\r\n`);
        client.write(head);
        client.pipe(application).pipe(client);
      })
      .on('response', () => client.destroy())
      .on('error', () => client.destroy())
      .end();
  });
  return proxy;
}
