import type { RequestRecord } from '../../model/results.ts';
import { captured } from '../captured.ts';
import { atMost } from './errors.ts';
import { BACKGROUND } from './page/protocol.ts';
import type { Scene } from './scene.ts';
import { type Exchange, isAnswered, isData } from './traffic.ts';

const BODY_MS = 1000;
const TEXTUAL = /json|text\/plain|x-www-form-urlencoded|xml/;

function observe(scene: Scene, exchange: Exchange, recorded: boolean): void {
  const { status = 0, error, handling, url } = exchange;
  const line = scene.traffic.describe(exchange);
  if (handling === 'denied') scene.observe('note', `${line} was not sent: the environment has writes: deny`);
  else if (handling || /\/favicon\.\w+$/.test(url)) return;
  else if (status >= 500) scene.observe('server-error', line);
  else if (error || (status >= 400 && !recorded)) scene.observe('request-failed', line);
  else if (exchange.write && exchange.cancelledIn !== undefined)
    scene.observe('note', `${line} was cancelled by the page`);
}

async function recordOf(scene: Scene, exchange: Exchange): Promise<RequestRecord> {
  const { method, request, response, status, handling, write } = exchange;
  const { masker } = scene.run;
  const sent = TEXTUAL.test(request.headers()['content-type'] ?? '') ? request.postData() : undefined;
  const telling = response && (status ?? 0) >= 400 && TEXTUAL.test(response.headers()['content-type'] ?? '');
  const reply = telling ? await atMost(BODY_MS, response.text()) : undefined;
  const error =
    handling === 'denied'
      ? 'denied'
      : (exchange.error ?? (exchange.cancelledIn === undefined ? undefined : 'cancelled'));
  return {
    via: 'page',
    method,
    path: scene.line(scene.path(exchange.url), 2000),
    status,
    error,
    write,
    ms: exchange.ms ?? Date.now() - exchange.started,
    ...(handling === 'stubbed' && { stubbed: true }),
    ...(sent && { requestBody: captured(sent, masker) }),
    ...(reply && { replyBody: captured(reply, masker) }),
  };
}

/** Gives each request once: when it is answered, or with `all` as it stands. What went wrong is also observed. */
export function takeRequests(scene: Scene, all: boolean): Promise<RequestRecord[]> {
  const isRecorded = (one: Exchange) =>
    one.action !== BACKGROUND && (isData(one) || ['document', 'ping'].includes(one.type));
  const due = scene.traffic.exchanges.filter((one) => !one.reported && (isAnswered(one) || (all && isRecorded(one))));
  for (const exchange of due) {
    exchange.reported = true;
    observe(scene, exchange, isRecorded(exchange));
  }
  return Promise.all(due.filter(isRecorded).map((exchange) => recordOf(scene, exchange)));
}
