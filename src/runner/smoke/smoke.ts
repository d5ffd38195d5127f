import type { Outcome, RequestRecord, StepResult } from '../../model/results.ts';
import type { Step } from '../../scenario/step.ts';
import { literal } from '../../scenario/template.ts';
import type { Stage } from '../stage.ts';
import { followable, kindOfPage, LINKS_SCRIPT } from './links.ts';

export interface PageReport {
  path: string;
  /** The page that links to it. */
  from?: string;
  outcome: Outcome;
  /** Why it did not open, or was not judged. */
  reason: string;
  /** Page exceptions and console errors. */
  errors: string[];
  brokenRequests: string[];
  accessibility: string[];
  notes: string[];
}

export interface SmokeReport {
  pages: PageReport[];
  /** Pages that were found and not visited. */
  unvisited: string[];
}

export interface SmokeRequest {
  start: string;
  pages: number;
  /** Whether an accessibility violation fails its page. */
  strict?: boolean;
}

const source = { file: 'smoke', line: 1, text: 'smoke' };
const READ_LINKS: Step = { kind: 'eval', subject: LINKS_SCRIPT, save: 'links', source };
const AUDIT: Step = { kind: 'a11y', subject: 'AA', within: '30s', source };

const needsLogin = ({ status }: RequestRecord): boolean => status === 401 || status === 403;
const isBroken = (request: RequestRecord): boolean =>
  !request.write &&
  !needsLogin(request) &&
  !request.path.endsWith('/favicon.ico') &&
  ((request.status ?? 0) >= 400 || Boolean(request.error));

const requestLine = ({ method, path, status, error }: RequestRecord): string => `${method} ${path} ${status ?? error}`;
const unique = (lines: string[]): string[] => [...new Set(lines)];

async function visit(path: string, stage: Stage): Promise<StepResult[]> {
  const opened = await stage.step({ kind: 'open', subject: literal(path), source }, 'steps', 1);
  const drawn = opened.outcome === 'pass' || opened.blockedBy === 'denied';
  // The audit comes first, and so gives a page that draws itself late the time to show its links.
  const looked = drawn ? [await stage.step(AUDIT, 'steps', 2), await stage.step(READ_LINKS, 'steps', 3)] : [];
  await stage.settle();
  return [opened, ...looked];
}

function judge(path: string, steps: StepResult[], strict = false): PageReport {
  const [opened, audit, links] = steps as [StepResult, StepResult?, StepResult?];
  const requests = steps.flatMap((step) => step.requests);
  const seen = steps.flatMap((step) => step.observations);
  const errors = seen
    .filter(({ kind }) => kind === 'page-exception' || kind === 'console-error')
    .map(({ text }) => text);
  // Pictures, scripts and styles have no record of their own; their failures are only observed.
  const recorded = requests.map(requestLine);
  const assets = seen.filter(
    ({ kind, text }) =>
      ['request-failed', 'server-error'].includes(kind) &&
      /^GET /.test(text) &&
      !/ 40[13]$/.test(text) &&
      !recorded.includes(text),
  );
  const brokenRequests = unique([...requests.filter(isBroken).map(requestLine), ...assets.map(({ text }) => text)]);
  const accessibility = audit?.outcome === 'fail' ? (audit.detail ?? audit.reason).split('\n') : [];
  const notes = [
    ...requests.filter(needsLogin).map((request) => `needs a login: ${requestLine(request)}`),
    ...requests.filter(({ write }) => write).map(({ method, path }) => `not sent: ${method} ${path}`),
    ...(audit && audit.outcome !== 'pass' && audit.outcome !== 'fail' ? [`no audit: ${audit.reason}`] : []),
  ];
  const report = { path, reason: '', errors: unique(errors), brokenRequests, accessibility, notes: unique(notes) };
  if (!audit) {
    const closed = opened.outcome === 'fail' && requests.some(needsLogin);
    return {
      ...report,
      outcome: closed ? 'inconclusive' : (opened.outcome as Outcome),
      reason: opened.reason,
      brokenRequests: [],
    };
  }
  const failed = errors.length + brokenRequests.length + (strict ? accessibility.length : 0) > 0;
  if (failed) return { ...report, outcome: 'fail' };
  // A page may hang, or the browser be lost, after it has opened.
  const unread = (strict ? [audit, links] : [links]).find((step) => step?.outcome === 'blocked');
  return unread ? { ...report, outcome: 'blocked', reason: unread.reason } : { ...report, outcome: 'pass' };
}

/** Follows links from the first page, the nearest first, and visits one page of each kind. The stage must deny writes. */
export async function smoke({ start, pages: most, strict }: SmokeRequest, stage: Stage): Promise<SmokeReport> {
  const { options, scope } = stage.setup;
  const { masker, site } = options;
  const waiting: { path: string; from?: string }[] = [{ path: start }];
  const kinds = new Set([kindOfPage(start)]);
  const pages: PageReport[] = [];
  for (let next = waiting.shift(); next; next = pages.length < most ? waiting.shift() : undefined) {
    scope.vars.links = [];
    const page = judge(masker.text(next.path), await visit(next.path, stage), strict);
    pages.push({ ...page, from: next.from });
    if (options.signal?.aborted) break;
    for (const [href, text] of scope.vars.links as [string, string][]) {
      const path = followable(href, text, site);
      if (!path || kinds.has(kindOfPage(path))) continue;
      kinds.add(kindOfPage(path));
      waiting.push({ path, from: page.path });
    }
  }
  return { pages, unvisited: waiting.map(({ path }) => masker.text(path)) };
}
