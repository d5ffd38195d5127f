import type { Frame, Request, Response } from 'playwright-core';
import { belongsTo, isWrite } from '../address.ts';
import { BACKGROUND, LOAD, type Note } from './page/protocol.ts';
import type { Scene } from './scene.ts';

/** One request of a page, and the action that it descends from. */
export interface Exchange {
  request: Request;
  method: string;
  url: string;
  type: string;
  frame?: Frame;
  action: number;
  /** An own write: an action's fetch, XHR or form that may change something in the environment. */
  write: boolean;
  /** Nobody waits for it. */
  late: boolean;
  started: number;
  ms?: number;
  response?: Response;
  status?: number;
  error?: string;
  /** The page withdrew it, or was left, during this action. */
  cancelledIn?: number;
  /** Its reply is whole; for a document, it is shown. */
  over: boolean;
  handling?: 'stubbed' | 'denied' | 'offline';
  /** A stub keeps it waiting, so that the scenario can look at the page meanwhile. */
  held?: boolean;
  /** A `sends` named its status. */
  declared?: boolean;
  reported?: boolean;
}

type Announcement = Extract<Note, { kind: 'request' }>;

const REMEMBERED = 2000;

export const isData = ({ type }: Exchange): boolean => type === 'fetch' || type === 'xhr';
export const isAnswered = (exchange: Exchange): boolean => exchange.over || exchange.status !== undefined;
export const succeeded = ({ status, error }: Exchange): boolean => status !== undefined && status < 400 && !error;

function frameOf(request: Request): Frame | undefined {
  try {
    return request.frame();
  } catch {
    // A service worker's request, or the first one of a popup.
    return undefined;
  }
}

/** Keeps track of the requests of a tab. The page says beforehand what caused each fetch and XHR. */
export class Traffic {
  exchanges: Exchange[] = [];
  /** The addresses of the workers' scripts. The browser may report one before or after the page does. */
  readonly workers = new Set<string>();
  private announced: Announcement[] = [];
  private readonly byRequest = new WeakMap<Request, Exchange>();
  private readonly documents = new WeakMap<Frame, Exchange>();

  constructor(private readonly scene: Scene) {}

  announce(note: Announcement): void {
    this.announced = [...this.announced.slice(-REMEMBERED), note];
  }

  of(request: Request): Exchange {
    const known = this.byRequest.get(request);
    if (known) return known;
    const [method, url, type] = [request.method(), request.url(), request.resourceType()];
    const frame = frameOf(request);
    const { action, late } = this.causeOf(request, frame);
    const exchange: Exchange = {
      request,
      method,
      url,
      type,
      frame,
      action,
      late,
      write: false,
      started: Date.now(),
      over: false,
    };
    const sent = isData(exchange) || type === 'document';
    exchange.write = sent && isWrite(method) && action !== BACKGROUND && belongsTo(this.scene.run.site, new URL(url));
    if ((sent || type === 'ping') && action === this.scene.action.id) this.scene.action.hadEffect = true;
    if (this.scene.offline) exchange.handling = 'offline';
    this.byRequest.set(request, exchange);
    if (this.exchanges.push(exchange) > 2 * REMEMBERED) this.forgetOld();
    return exchange;
  }

  private forgetOld(): void {
    this.exchanges = this.exchanges.filter((old, index) => index > REMEMBERED || (old.write && !old.reported));
  }

  private causeOf(request: Request, frame: Frame | undefined): { action: number; late: boolean } {
    const earlier = request.redirectedFrom();
    if (earlier) return this.of(earlier);
    const current = this.scene.action.id;
    const index = this.announced.findIndex(({ method, url }) => method === request.method() && url === request.url());
    const [note] = index < 0 ? [] : this.announced.splice(index, 1);
    if (!note) return { action: current, late: request.resourceType() === 'fetch' && request.method() === 'GET' };
    const action = note.action === LOAD ? ((frame && this.documents.get(frame)?.action) ?? current) : note.action;
    // What an `eval` asks for has a number beyond that of any action.
    const stale = action > current || (note.late && action !== current);
    return { action: stale ? BACKGROUND : action, late: note.late };
  }

  answered(response: Response): void {
    const exchange = this.of(response.request());
    Object.assign(exchange, { response, status: response.status(), ms: Date.now() - exchange.started });
  }

  ended(request: Request): void {
    const exchange = this.of(request);
    const error = request.failure()?.errorText.replace(/^net::/, '');
    const { status = 0 } = exchange;
    // A reply with no body, or one that becomes a download, is reported as aborted.
    if (error === 'ERR_ABORTED') exchange.cancelledIn ??= status ? undefined : this.scene.action.id;
    else if (status < 400) exchange.error = error;
    exchange.ms ??= Date.now() - exchange.started;
    const redirected = status >= 300 && status < 400 && status !== 304;
    if (exchange.type !== 'document' || error || redirected || !status) exchange.over = true;
    // A popup may show its first document before anybody listens to it.
    else if (exchange.frame && !this.documents.has(exchange.frame)) this.navigated(exchange.frame);
  }

  /** A frame has a new address. True if it has a new document too; the old one's requests end with it. */
  navigated(frame: Frame): boolean {
    const document = this.exchanges.findLast((one) => one.type === 'document' && (one.frame ?? frame) === frame);
    if (!document || this.documents.get(frame) === document || !isAnswered(document)) return false;
    if (document.url !== frame.url().split('#')[0] && !frame.url().startsWith('chrome-error:')) return false;
    document.frame = frame;
    document.over = true;
    this.documents.set(frame, document);
    this.left((exchange) => exchange.frame === frame, this.exchanges.indexOf(document));
    return true;
  }

  /** Ends what can no longer be heard of. */
  left(concerns: (exchange: Exchange) => boolean, before: number = this.exchanges.length): void {
    for (const exchange of this.exchanges.slice(0, before).filter(concerns)) {
      if (!isAnswered(exchange)) exchange.cancelledIn = this.scene.action.id;
      exchange.over = true;
    }
  }

  /** The request of the document that a frame shows. */
  documentOf(frame: Frame): Exchange | undefined {
    return this.documents.get(frame);
  }

  /** The document that a frame is about to show. */
  awaitedDocument(frame: Frame): Exchange | undefined {
    return this.exchanges.findLast((one) => one.type === 'document' && one.frame === frame && !one.over);
  }

  unansweredWrites(): Exchange[] {
    return this.exchanges.filter((exchange) => exchange.write && !exchange.reported && !isAnswered(exchange));
  }

  /** Whether the page asked again, with success. */
  wasMadeGood(failed: Exchange): boolean {
    const later = this.exchanges.slice(this.exchanges.indexOf(failed) + 1);
    const same = ({ method, url, action }: Exchange) =>
      method === failed.method && url === failed.url && (!failed.write || action === failed.action);
    return later.some((exchange) => same(exchange) && succeeded(exchange));
  }

  /** `POST /carts 500`, masked. */
  describe({ method, url, status, error }: Exchange): string {
    return [method, this.scene.line(this.scene.path(url), 160), error ?? status].filter(Boolean).join(' ');
  }
}
