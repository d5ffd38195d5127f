import type { RequestRecord, ScenarioResult } from '../../model/results.ts';
import { isWrite } from '../../runner/address.ts';
import { parseRequest, type RequestLine, requestMatches } from '../../scenario/request.ts';
import { shapeOf } from './traffic.ts';

/** Names requests under test. */
export interface Subject {
  pattern: RequestLine;
  /** Values that a scenario checks. */
  checked: string[];
  /** A test may do without it, if it makes another. */
  optional?: boolean;
  /** From a scenario: the status of each request that fits the pattern, and whether it is under test or set-up. */
  sequence?: { status?: number; tested: boolean }[];
}

export const namedSubject = (text: string): Subject => ({ pattern: parseRequest(text), checked: [] });

const isData = ({ via, path }: RequestRecord): boolean =>
  via === 'api' || !/\.(m?js|css|png|jpe?g|gif|svg|ico|woff2?|map)(\?|$)/.test(path);

/** The last write of a scenario's steps, or else its last read. */
export function testedRequest({ steps }: ScenarioResult): RequestRecord | undefined {
  const requests = steps
    .filter(({ phase, kind }) => phase === 'steps' && kind !== 'unchanged')
    .flatMap((step) => step.requests)
    .filter(({ path, stubbed }) => path.startsWith('/') && !stubbed);
  return (
    requests.findLast(({ write }) => write) ??
    requests.findLast((request) => !isWrite(request.method) && isData(request))
  );
}

/** The values in what a scenario's checks expected, the last check first. */
function checkedValues({ steps }: ScenarioResult): string[] {
  const checks = steps.filter(({ phase }) => phase === 'steps').flatMap((step) => step.checks);
  return checks
    .filter(({ reads }) => reads !== 'status')
    .reverse()
    .flatMap(({ expected }) => [...expected.matchAll(/"((?:[^"\\]|\\.)+)"|-?\d+(?:\.\d+)?|\btrue\b|\bfalse\b/g)])
    .map(([whole, quoted]) => quoted?.replace(/\\(.)/g, '$1') ?? whole);
}

/** What a replay of scenarios shows to be under test. */
export function scenarioSubjects(results: ScenarioResult[]): Subject[] {
  const lastRows = [...new Map(results.map((result) => [result.id, result])).values()];
  const tested = lastRows.flatMap((result) => testedRequest(result) ?? []);
  const all = results.flatMap(({ steps }) =>
    steps.filter(({ phase }) => phase !== 'login').flatMap((step) => step.requests),
  );
  return [...new Set(tested.map(({ method, path }) => shapeOf({ method, url: path })))].map((shape) => {
    const pattern = parseRequest(shape);
    const sequence = all
      .filter((request) => requestMatches(pattern, request))
      .map((request) => ({ status: request.status, tested: tested.includes(request) }));
    return { pattern, checked: results.flatMap(checkedValues), sequence };
  });
}
