import { type Cause, cause, causeOf, currentAction, enter, handOn } from './cause.ts';
import { markEffect } from './effects.ts';
import { glimpse } from './history.ts';
import { post, wake } from './notes.ts';
import { wrap } from './wrap.ts';

interface Pending {
  cause: Cause;
  line: string;
}

const pending = new Set<Pending>();
const opened = new WeakMap<XMLHttpRequest, [method: string, url: string]>();

/** The requests of the current action that the page still waits for. */
export const pendingRequests = (): string[] =>
  [...pending].filter(({ cause }) => cause.action === currentAction() && !cause.late).map(({ line }) => line);

const urlOf = (address: string): string =>
  URL.canParse(address, document.baseURI) ? new URL(address, document.baseURI).href.replace(/#.*/, '') : address;

function start(given: string, address: string): Pending {
  const method = given.toUpperCase();
  const url = urlOf(address);
  const entry = { cause: cause(), line: `${method} ${url}` };
  post({ kind: 'request', action: entry.cause.action, late: entry.cause.late, method, url });
  if (method !== 'GET' && method !== 'HEAD') markEffect();
  pending.add(entry);
  return entry;
}

function end(entry: Pending): void {
  if (pending.delete(entry) && !entry.cause.late) wake();
}

/** The same promise, whose continuations have the cause of the request. */
function follow<T>(promise: Promise<T>, entry: Pending): Promise<T> {
  const arrive = () => {
    end(entry);
    glimpse('reply');
    enter(entry.cause);
  };
  return promise.then(
    (value) => {
      arrive();
      return value;
    },
    (error) => {
      arrive();
      throw error;
    },
  );
}

function watchFetch(): void {
  wrap(window, 'fetch', (call, args) => {
    const [input, init] = args;
    const request = input instanceof Request ? input : undefined;
    const entry = start(String(init?.method ?? request?.method ?? 'GET'), request?.url ?? String(input));
    return follow(call(...args), entry);
  });
  for (const name of ['json', 'text', 'blob', 'arrayBuffer', 'formData', 'bytes']) {
    wrap<Response>(Response.prototype, name, (call, _, response) => {
      const entry = { cause: cause(), line: `GET ${response.url}` };
      pending.add(entry);
      return follow(call(), entry);
    });
  }
  // A stream may never end, so nobody waits for its next piece.
  wrap(ReadableStreamDefaultReader.prototype, 'read', (call) => follow(call(), { cause: cause(), line: '' }));
}

function watchXhr(): void {
  wrap<XMLHttpRequest>(XMLHttpRequest.prototype, 'open', (call, args, request) => {
    opened.set(request, [String(args[0]), String(args[1])]);
    return call(...args);
  });
  wrap<XMLHttpRequest>(XMLHttpRequest.prototype, 'send', (call, args, request) => {
    const line = opened.get(request);
    if (!line || request.readyState !== XMLHttpRequest.OPENED) return call(...args);
    const entry = start(...line);
    handOn(request, entry.cause);
    request.addEventListener('readystatechange', () => glimpse('reply'), { once: true, capture: true });
    request.addEventListener('loadend', () => end(entry), { once: true });
    try {
      return call(...args);
    } catch (error) {
      end(entry);
      throw error;
    }
  });
}

/** Frameworks schedule their rendering through a message channel. */
function watchChannels(): void {
  const twins = new WeakMap<MessagePort, MessagePort>();
  window.MessageChannel = new Proxy(MessageChannel, {
    construct(target, args, made) {
      const channel: MessageChannel = Reflect.construct(target, args, made);
      twins.set(channel.port1, channel.port2).set(channel.port2, channel.port1);
      return channel;
    },
  });
  wrap<MessagePort>(MessagePort.prototype, 'postMessage', (call, args, port) => {
    const twin = twins.get(port);
    if (twin) handOn(twin, cause());
    return call(...args);
  });
}

/** The browser tells when a worker's script is asked for, but not always when it has come. */
function watchWorkers(): void {
  for (const name of ['Worker', 'SharedWorker'] as const) {
    const proxy = new Proxy(window[name] ?? Object, {
      construct(target, args, made) {
        post({ kind: 'worker', url: urlOf(String(args[0])) });
        return Reflect.construct(target, args, made);
      },
    });
    if (name in window) Reflect.set(window, name, proxy);
  }
}

export function watchRequests(): void {
  watchWorkers();
  watchFetch();
  watchXhr();
  watchChannels();
  wrap<WebSocket>(WebSocket.prototype, 'send', (call, args, socket) => {
    markEffect();
    if (!cause().late || !causeOf(socket)) handOn(socket, cause());
    return call(...args);
  });
}
