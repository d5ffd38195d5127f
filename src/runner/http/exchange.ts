import http from 'node:http';
import type { Readable } from 'node:stream';
import { codeOf, messageOf } from '../../support/errors.ts';

const BODY_LIMIT_MB = 64;

export interface Outgoing {
  method: string;
  url: URL;
  /** Names are in lower case. */
  headers: Record<string, string>;
  body?: Buffer;
}

export interface Incoming {
  status: number;
  headers: Record<string, string>;
  setCookies: string[];
  /** Without its content encoding. */
  bytes: Buffer;
}

/** Why no whole reply came. `unreachable` and `unsendable` mean that the application saw nothing. */
export interface Breakdown {
  cause: 'unreachable' | 'unsendable' | 'broken' | 'timeout' | 'too-large' | 'interrupted';
  error: string;
  /** Set when the headers had arrived. */
  status?: number;
}

// Idle connections are dropped before servers commonly close them: a write that meets a closing one cannot be repeated.
const POOL = { keepAlive: true, timeout: 900 };
const plain = new http.Agent(POOL);
let secure: http.Agent | undefined;

async function agentFor(url: URL): Promise<http.Agent> {
  if (url.protocol === 'http:') return plain;
  const https = await import('node:https');
  secure ??= new https.Agent(POOL);
  return secure;
}

async function decompressed(reply: http.IncomingMessage, bytes: Buffer): Promise<Buffer> {
  const encodings = reply.headers['content-encoding']?.toLowerCase().split(/\s*,\s*/) ?? [];
  if (encodings.length === 0 || bytes.length === 0) return bytes;
  const zlib = await import('node:zlib');
  const options = { maxOutputLength: BODY_LIMIT_MB << 20 };
  return encodings.reduceRight((packed, encoding) => {
    if (encoding === 'gzip' || encoding === 'x-gzip') return zlib.gunzipSync(packed, options);
    if (encoding === 'br') return zlib.brotliDecompressSync(packed, options);
    if (encoding === 'zstd') throw new Error('zstd was not asked for, and cannot be read');
    if (encoding !== 'deflate') return packed;
    // Some servers leave out the zlib header.
    return ((packed[0] ?? 0) & 0x0f) === 8 ? zlib.inflateSync(packed, options) : zlib.inflateRawSync(packed, options);
  }, bytes);
}

async function whole(reply: http.IncomingMessage, packed: Buffer): Promise<Incoming | Breakdown> {
  const status = reply.statusCode ?? 0;
  const headers: Record<string, string> = {};
  for (const [name, value = ''] of Object.entries(reply.headers)) {
    headers[name] = Array.isArray(value) ? value.join(', ') : value;
  }
  try {
    return { status, headers, setCookies: reply.headers['set-cookie'] ?? [], bytes: await decompressed(reply, packed) };
  } catch (error) {
    if (codeOf(error) === 'ERR_BUFFER_TOO_LARGE') return { ...TOO_LARGE, status };
    return { cause: 'broken', error: `the reply cannot be decompressed: ${messageOf(error)}`, status };
  }
}

const TOO_LARGE: Breakdown = { cause: 'too-large', error: `the reply is larger than ${BODY_LIMIT_MB} MB` };

function unreachableBy(error: Error): string {
  const code = codeOf(error) ?? error.message;
  if (code === 'ECONNREFUSED') return 'refused the connection';
  if (code === 'ENOTFOUND') return 'is not a known host';
  return /CERT|SIGNATURE/.test(code)
    ? `has an untrusted certificate (${code}); see NODE_EXTRA_CA_CERTS`
    : `gave ${code}`;
}

function collect(stream: Readable, done: (bytes: Buffer | undefined) => void): void {
  const chunks: Buffer[] = [];
  let size = 0;
  stream.on('data', (chunk: Buffer) => {
    chunks.push(chunk);
    size += chunk.length;
    if (size > BODY_LIMIT_MB << 20) done(undefined);
  });
  stream.on('end', () => done(Buffer.concat(chunks)));
}

/** One request and its whole reply, with no redirect followed. It never throws. */
export async function exchange(
  outgoing: Outgoing,
  limits: { timeoutMs: number; signal?: AbortSignal },
): Promise<Incoming | Breakdown> {
  const { method, url, headers, body } = outgoing;
  const agent = await agentFor(url);
  if (limits.signal?.aborted) return { cause: 'interrupted', error: 'interrupted' };
  let request: http.ClientRequest;
  try {
    const length = body ? { 'content-length': body.length } : {};
    const options = { method, agent, headers: { ...headers, ...length }, protocol: url.protocol };
    request = http.request(url, options);
  } catch (error) {
    return { cause: 'unsendable', error: messageOf(error) };
  }
  return new Promise((resolve) => {
    let status: number | undefined;
    let connected = false;
    let ended = false;
    const end = (result: () => Breakdown | Promise<Incoming | Breakdown>): void => {
      if (ended) return;
      ended = true;
      clearTimeout(timer);
      limits.signal?.removeEventListener('abort', interrupt);
      resolve(result());
    };
    const stop = (cause: Breakdown['cause'], error: string): void =>
      end(() => {
        request.destroy();
        return { cause, error, status };
      });
    const interrupt = (): void => stop('interrupted', 'interrupted');
    const timer = setTimeout(() => {
      const within = `within ${limits.timeoutMs / 1000}s`;
      if (!connected) return stop('unreachable', `${url.host} took no connection ${within}`);
      stop('timeout', status ? `the reply did not end ${within}` : `no reply ${within}`);
    }, limits.timeoutMs);
    limits.signal?.addEventListener('abort', interrupt);

    request.on('socket', (socket) => {
      connected = request.reusedSocket;
      if (!connected) socket.once(url.protocol === 'http:' ? 'connect' : 'secureConnect', () => (connected = true));
    });
    request.on('error', (error) => {
      const stale = request.reusedSocket && !status && codeOf(error) === 'ECONNRESET';
      if (stale && (method === 'GET' || method === 'HEAD')) return end(() => exchange(outgoing, limits));
      if (!connected) return stop('unreachable', `${url.host} ${unreachableBy(error)}`);
      stop('broken', `the connection broke: ${error.message}`);
    });
    request.on('response', (reply) => {
      status = reply.statusCode;
      reply.on('error', () => stop('broken', 'the connection broke before the reply ended'));
      collect(reply, (bytes) => (bytes ? end(() => whole(reply, bytes)) : stop(TOO_LARGE.cause, TOO_LARGE.error)));
    });
    request.end(body);
  });
}
