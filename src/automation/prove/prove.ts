import type { Masker } from '../../secrets/masker.ts';
import type { Break, Proof } from '../../session/automation.ts';
import { plural } from '../../support/text.ts';
import { type PlannedBreak, plannedBreaks } from './breaks.ts';
import { landingOf, withNotices } from './notices.ts';
import { type Answer, startProxy, type TestProxy } from './proxy.ts';
import type { Subject } from './subjects.ts';
import { type Exchange, shapeOf } from './traffic.ts';
import { translationOf } from './translation.ts';

export const MAX_BREAKS = 8;

export interface ProofRequest {
  baseUrl: string;
  subjects: Subject[];
  /** Runs the test against this base URL. Gives why it failed, or nothing when it passed. */
  test(baseUrl: string): Promise<string | undefined>;
  masker: Masker;
  progress(line: string): void;
}

interface Trial {
  failure?: string;
  traffic: Exchange[];
  applied: boolean;
}

const nameOf = ({ pattern: { method, path, status }, sequence }: Subject): string =>
  `${method} ${path} ${status ?? sequence?.find(({ tested }) => tested)?.status ?? ''}`.trim();

/** One run of the test through the proxy, clean or with a break. */
async function trial(
  proxy: TestProxy,
  { test }: ProofRequest,
  broken?: { with: PlannedBreak; clean: Exchange[] },
): Promise<Trial> {
  const traffic: Exchange[] = [];
  let applied = false;
  let dropped: Exchange | undefined;
  proxy.intercept = async (sent, forward) => {
    const earlier = [...traffic];
    const exchange: Exchange = { sent };
    traffic.push(exchange);
    let asked: Promise<Answer> | undefined;
    const ask = (): Promise<Answer> => {
      asked ??= forward();
      return asked;
    };
    if (broken?.with.applies(sent, earlier)) {
      exchange.answer = await broken.with.answer(
        ask,
        () => translationOf(broken.clean, [...earlier, exchange]),
        earlier,
      );
      applied ||= exchange.answer !== undefined;
      if (broken.with.landing) dropped = exchange;
    }
    exchange.answer ??= await ask();
    if (broken?.with.landing && dropped && landingOf(dropped, traffic) === exchange) {
      exchange.answer = withNotices(exchange.answer, broken.with.landing, translationOf(broken.clean, earlier));
    }
    // Cleanup that misses a record whose write was dropped has not checked anything.
    if (applied && sent.method === 'DELETE' && exchange.answer.status === 404) {
      exchange.answer =
        broken?.clean.findLast((other) => shapeOf(other.sent) === shapeOf(sent))?.answer ?? exchange.answer;
    }
    return exchange.answer;
  };
  return { failure: await test(proxy.url), traffic, applied };
}

/** Tries each request's first break before any second one, and stops at the one that is caught. */
async function tryBreaks(
  plans: PlannedBreak[][],
  run: (planned: PlannedBreak) => Promise<Break['result']>,
): Promise<Break[][]> {
  const tried: Break[][] = plans.map(() => []);
  for (let turn = 0; turn < MAX_BREAKS; turn++) {
    for (const [index, done] of tried.entries()) {
      const planned = plans[index]?.[turn];
      if (!planned || done.at(-1)?.result === 'caught' || tried.flat().length === MAX_BREAKS) continue;
      done.push({ request: planned.request, kind: planned.kind, value: planned.value, result: await run(planned) });
    }
  }
  return tried;
}

async function proveThrough(proxy: TestProxy, request: ProofRequest): Promise<Proof> {
  const notProven = (reason: string, breaks: Break[] = []): Proof => ({ status: 'not-proven', reason, breaks });
  if (request.subjects.length === 0) return notProven('There is no request under test. Name one with --on.');
  request.progress('Running the test clean');
  const clean = await trial(proxy, request);
  if (clean.failure !== undefined) return notProven(`The test fails with nothing broken.\n${clean.failure}`);
  if (clean.traffic.length === 0) return notProven('The test sent nothing to BASE_URL. Make it read that variable.');

  const planned = request.subjects.map((subject) => ({
    subject,
    breaks: plannedBreaks(subject, clean.traffic, proxy.prefix),
  }));
  const plans = planned.flatMap(({ breaks }) => breaks);
  const unmade = planned.find(
    ({ subject, breaks }) => breaks.length === 0 && (!subject.optional || plans.length === 0),
  );
  if (unmade) {
    const seen = [
      ...new Set(clean.traffic.map(({ sent, answer }) => `${shapeOf(sent)} ${answer?.status ?? 'unanswered'}`)),
    ]
      .slice(0, 12)
      .join(', ');
    return notProven(`The test made no request like ${nameOf(unmade.subject)}. It made: ${seen}. Name one with --on.`);
  }
  const empty = planned.find(({ breaks }) => breaks.some(({ length }) => length === 0));
  if (empty) return notProven(`The reply to ${nameOf(empty.subject)} has no value to change.`);

  const tried = await tryBreaks(plans, async (planned) => {
    request.progress(`Breaking ${request.masker.text(planned.request)}`);
    const { applied, failure } = await trial(proxy, request, { with: planned, clean: clean.traffic });
    return !applied ? 'not-applied' : failure === undefined ? 'missed' : 'caught';
  });
  const breaks = tried.flat();
  // A test that passes only once would seem to catch everything.
  if (breaks.some(({ result }) => result !== 'missed')) {
    request.progress('Running the test clean again');
    const { failure } = await trial(proxy, request);
    if (failure !== undefined)
      return notProven(`The test does not pass twice, so its failures prove nothing.\n${failure}`);
  }
  const uncaught = tried.filter((done) => done.at(-1)?.result !== 'caught').length;
  const all = plural(plans.length, 'request');
  if (uncaught === 0)
    return {
      status: 'proven',
      reason: [
        `The test caught a break of each request under test (${plans.length}).`,
        ...plans.flat().flatMap(({ caveat }) => caveat ?? []),
      ].join(' '),
      breaks,
    };
  const over =
    plans.length > MAX_BREAKS ? ` One proof tries at most ${MAX_BREAKS} breaks: prove fewer tests at once.` : '';
  return { status: 'weak', reason: `No break was caught for ${uncaught} of ${all} under test.${over}`, breaks };
}

/** Shows whether a test fails when the requests under test are broken. */
export async function prove(request: ProofRequest): Promise<Proof> {
  const proxy = await startProxy(request.baseUrl);
  try {
    const { status, reason, breaks } = await proveThrough(proxy, request);
    const mask = (text: string): string => request.masker.text(text);
    const masked = breaks.map((one) => ({ ...one, request: mask(one.request), value: one.value && mask(one.value) }));
    return { status, reason: mask(reason), breaks: masked };
  } finally {
    proxy.close();
  }
}
