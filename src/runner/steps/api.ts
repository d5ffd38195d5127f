import type { CheckRecord, StepReport } from '../../model/results.ts';
import { htmlText, replyFits } from '../../scenario/html-text.ts';
import { LIMITS } from '../../scenario/limits.ts';
import { matchText, matchValue } from '../../scenario/matcher.ts';
import type { Step } from '../../scenario/step.ts';
import { MASK, type Masker } from '../../secrets/masker.ts';
import { messageOf } from '../../support/errors.ts';
import type { Json } from '../../support/json.ts';
import { addressOf, isWrite, pathOf } from '../address.ts';
import type { CookieJar } from '../http/cookie-jar.ts';
import type { Outgoing } from '../http/exchange.ts';
import { payloadOf } from '../http/payload.ts';
import { type HttpReply, type NoReply, recordOf, type Sent, send, splitRequest } from '../http/send.ts';
import { compactReply } from '../print/compact.ts';
import { noteQuirk, retryFor } from '../quirks.ts';
import { Blocked, blocked, emptyReport, reportOf } from '../report.ts';
import { traceHeaders } from '../trace.ts';
import { checkOf, contentOf, hideIssued, jsonChecks, saveValues } from './content.ts';
import { throughout, until } from './repeat.ts';
import type { Setting } from './setting.ts';

/** Who sends a request. */
export interface Caller {
  jar: CookieJar;
  headers: Record<string, string>;
}

const ISSUING = /^POST \S*(tokens?|[/_-]keys|secrets?|credentials)\/?(\?.*)?$/i;

const lowerCased = (headers: Record<string, string> = {}): Record<string, string> =>
  Object.fromEntries(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]));

const statusesOf = (step: Step<'api'>): number[] | undefined =>
  step.status === undefined ? undefined : [step.status].flat().map(Number);

function requestOf(step: Step<'api'>, caller: Caller, { options, folder, trace }: Setting): Outgoing {
  const { method, path } = splitRequest(step.subject);
  const url = addressOf(options.site, path);
  if (!url) throw new Blocked(blocked(`${options.masker.text(path)} is not an address`));
  try {
    const payload = payloadOf(step, folder);
    const type = payload && { 'content-type': payload.type };
    const headers = { ...traceHeaders(trace), ...type, ...lowerCased(caller.headers), ...lowerCased(step.headers) };
    return { method, url, headers, body: payload?.bytes };
  } catch (error) {
    throw new Blocked(blocked(`a file to send cannot be read: ${messageOf(error)}`));
  }
}

function statusCheck(step: Step<'api'>, { status }: HttpReply): CheckRecord {
  const allowed = statusesOf(step);
  const held = allowed ? allowed.includes(status) : status >= 200 && status < 300;
  return { what: 'status', expected: allowed?.join(' or ') ?? '2xx', actual: String(status), held, reads: 'status' };
}

function headerChecks(matchers: Record<string, Json> = {}, reply: HttpReply, masker: Masker): CheckRecord[] {
  return Object.entries(matchers).map(([name, matcher]) => {
    const value = reply.headers[name.toLowerCase()];
    const found = matchValue(matcher, value);
    const masked = value === undefined ? value : (masker.headers({ [name]: value })[name] ?? MASK);
    const actual = masked === value ? found.actual : JSON.stringify(masked);
    return { ...checkOf(`header ${name}`, { ...found, actual }, masker), reads: 'status' };
  });
}

function textCheck(matcher: Json, { text, headers }: HttpReply, masker: Masker): CheckRecord {
  const type = headers['content-type'] ?? '';
  const words = matchText(matcher, /html/i.test(type) ? htmlText(text) : text);
  return checkOf('text', { ...words, held: replyFits(matcher, text, type) }, masker);
}

function unanswered({ cause, error }: NoReply, { options }: Setting): StepReport {
  const reason = options.masker.text(error);
  if (cause === 'unreachable') return blocked(`the application cannot be reached: ${reason}`, 'unreachable');
  if (cause === 'timeout' || cause === 'broken') return { ...emptyReport(), outcome: 'fail', reason };
  return blocked(reason, cause === 'denied' || cause === 'refused' ? 'denied' : undefined);
}

/** The step stopped at a redirect that it expected, and looked there for the page behind it. */
function asksRedirectForContent({ checks }: StepReport, { status, headers, text }: HttpReply): boolean {
  const broken = checks.filter(({ held }) => !held);
  const isBare = status >= 300 && status < 400 && headers.location !== undefined && text.trim() === '';
  return isBare && broken.length > 0 && broken.every(({ reads }) => reads !== 'status');
}

function checked(step: Step<'api'>, reply: HttpReply, setting: Setting): StepReport {
  const { masker } = setting.options;
  const content = contentOf(reply.text);
  setting.read(content);
  if (ISSUING.test(step.subject)) hideIssued(content.json(), masker);
  const unsaved = saveValues(step.save, content, setting);
  const report = reportOf([
    statusCheck(step, reply),
    ...headerChecks(step.header, reply, masker),
    ...jsonChecks(step.json, content, masker),
    ...(step.text === undefined ? [] : [textCheck(step.text, reply, masker)]),
    // A refusal makes nothing. Its `save` is for the cleanup that is needed should the request get through.
    ...(reply.status < 400 ? unsaved : []),
  ]);
  if (asksRedirectForContent(report, reply)) {
    const remedy = `Check its location header, or leave ${reply.status} out of status to follow it`;
    return blocked(`the ${reply.status} redirect has no body to check. ${remedy}`);
  }
  const type = reply.headers['content-type'];
  const brief = step.json !== undefined || step.text !== undefined;
  if (report.outcome !== 'pass') report.detail = compactReply(content, masker, { type, show: step.show });
  else if (setting.live && (step.show || !brief))
    report.shown = compactReply(content, masker, { type, show: step.show });
  return report;
}

function judged(step: Step<'api'>, { hops, end }: Sent, setting: Setting): StepReport {
  const report = 'cause' in end ? unanswered(end, setting) : checked(step, end, setting);
  report.requests = hops.map((hop) => recordOf(hop, setting.options));
  const last = report.requests.at(-1);
  if (last?.status && last.status >= 500 && !statusesOf(step)?.includes(last.status)) {
    report.observations.push({ kind: 'server-error', text: `${last.method} ${last.path} ${last.status}` });
  }
  return report;
}

/** One request, asked for again where a quirk says so and the step does not expect that status. */
async function once(step: Step<'api'>, request: Outgoing, caller: Caller, setting: Setting): Promise<StepReport> {
  const { site, masker, quirks } = setting.options;
  // A write is heard out even after Ctrl-C, since cleanup needs to know what it made.
  const signal = isWrite(request.method) ? undefined : setting.options.signal;
  const stopAt = statusesOf(step);
  const sender = { site, masker, signal, stopAt, jar: caller.jar, timeoutMs: setting.timeoutMs };
  const quirk = step.irreversible ? undefined : retryFor({ ...request, path: pathOf(site, request.url) }, quirks);
  const flaky = ({ end }: Sent): boolean =>
    !('cause' in end) && Boolean(quirk?.status.includes(end.status)) && !stopAt?.includes(end.status);

  let sent = await send(request, sender);
  let retries = 0;
  for (; quirk && retries < quirk.times && flaky(sent); retries++) {
    const again = await send(request, sender);
    sent = { hops: [...sent.hops, ...again.hops], end: again.end };
  }
  const report = judged(step, sent, setting);
  if (quirk && retries > 0) noteQuirk(report, quirk, `${quirk.on} was sent ${retries + 1} times`);
  return report;
}

/** Every one of several replies must hold. */
function together(reports: StepReport[]): StepReport {
  const bad = reports.filter((report) => report.outcome !== 'pass');
  const telling = bad.find((report) => report.outcome === 'fail') ?? bad[0] ?? reports[0] ?? emptyReport();
  return {
    ...telling,
    reason: bad.length ? `${bad.length} of ${reports.length} replies: ${telling.reason}` : '',
    checks: reports.flatMap((report) => report.checks),
    requests: reports.flatMap((report) => report.requests),
    observations: reports.flatMap((report) => report.observations),
  };
}

export async function runApi(step: Step<'api'>, caller: Caller, setting: Setting): Promise<StepReport> {
  const request = requestOf(step, caller, setting);
  const times = Number(step.times ?? 1);
  if (!(times >= 1 && times <= LIMITS.times)) return blocked(`times must be from 1 to ${LIMITS.times}, not ${times}`);
  const one = (): Promise<StepReport> => once(step, request, caller, setting);
  const attempt = times === 1 ? one : async () => together(await Promise.all(Array.from({ length: times }, one)));
  if (isWrite(request.method) || step.irreversible) {
    return step.stays ? blocked('stays would repeat this request; put it on a GET that reads the result') : attempt();
  }
  const { signal } = setting.options;
  const first = await (step.within ? until(attempt, setting.timeoutMs, signal) : attempt());
  return throughout(first, attempt, step.stays, signal);
}
