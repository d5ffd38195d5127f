import { isWrite } from '../../runner/address.ts';
import { requestMatches } from '../../scenario/request.ts';
import type { Break } from '../../session/automation.ts';
import { changeableValues } from './changed-value.ts';
import { landingOf } from './notices.ts';
import type { Answer, Sent } from './proxy.ts';
import type { Subject } from './subjects.ts';
import { type Exchange, fieldsOf, isRefusal } from './traffic.ts';
import { addPhantomId, type Translation, translateAnswer } from './translation.ts';

/** One way to break a request under test. */
export interface PlannedBreak extends Omit<Break, 'result'> {
  /** What even a test that catches it leaves unchecked. */
  caveat?: string;
  /** For a dropped write that redirects: the page that it led to in the clean run. */
  landing?: Answer;
  /** Whether it applies to a request, given those that this run made before. */
  applies(sent: Sent, earlier: Exchange[]): boolean;
  /** The broken answer. Nothing where it would equal the true one. */
  answer(
    forward: () => Promise<Answer>,
    translation: () => Translation,
    earlier: Exchange[],
  ): Promise<Answer | undefined>;
}

type Answered = Required<Exchange>;

/** Which of the requests that fit a subject are under test, by their place among those. */
function testedPlaces({ pattern, sequence }: Subject, fitting: Answered[]): number[] {
  const statuses = fitting.map(({ answer }) => answer.status);
  if (sequence?.map(({ status }) => status).join() === statuses.join()) {
    return sequence.flatMap(({ tested }, place) => (tested ? [place] : []));
  }
  const named = sequence?.filter(({ tested }) => tested).map(({ status }) => status);
  const wanted = [...new Set(statuses)].filter(
    (status) => named?.includes(status) ?? status === (pattern.status ?? status),
  );
  // Set-up comes before the request under test, and cleanup after it.
  return wanted.map((status) =>
    pattern.method === 'DELETE' ? statuses.indexOf(status) : statuses.lastIndexOf(status),
  );
}

function success(refusal: Answer, fitting: Answered[]): Answer {
  const real = fitting.find(({ answer }) => answer.status < 400)?.answer;
  const type = refusal.headers['content-type'] ?? 'text/plain';
  return (
    real ?? { status: 200, headers: { 'content-type': type }, body: Buffer.from(type.includes('json') ? '{}' : 'OK') }
  );
}

/** For each request under test, the breaks to try in turn. `prefix` is the base URL's own path. */
export function plannedBreaks(subject: Subject, clean: Exchange[], prefix: string): PlannedBreak[][] {
  const pathOf = ({ url }: Sent): string => (url.startsWith(`${prefix}/`) ? url.slice(prefix.length) : url);
  const fits = (sent: Sent): boolean => requestMatches(subject.pattern, { method: sent.method, path: pathOf(sent) });
  const placeAfter = (earlier: Exchange[]): number => earlier.filter(({ sent }) => fits(sent)).length;
  const fitting = clean.filter(
    (exchange): exchange is Answered => fits(exchange.sent) && exchange.answer !== undefined,
  );

  return testedPlaces(subject, fitting).map((place): PlannedBreak[] => {
    const tested = fitting[place] as Answered;
    const request = `${tested.sent.method} ${pathOf(tested.sent)} ${tested.answer.status}`;
    const applies: PlannedBreak['applies'] = (sent, earlier) => fits(sent) && placeAfter(earlier) === place;
    if (isRefusal(tested.answer.status)) {
      const answer: PlannedBreak['answer'] = async (_forward, translation) =>
        translateAnswer(success(tested.answer, fitting), translation());
      const readsAfter = clean.slice(clean.indexOf(tested) + 1).some(({ sent }) => sent.method === 'GET');
      const unread = `Nothing is read after ${request}: a write that lands in spite of the refusal would pass.`;
      const caveat = isWrite(tested.sent.method) && !readsAfter ? unread : undefined;
      return [{ request, kind: 'accepted-refusal', applies, answer, caveat }];
    }
    if (isWrite(tested.sent.method)) {
      const answer: PlannedBreak['answer'] = async (_forward, translation, earlier) => {
        const names = translation();
        if (tested.sent.method === 'POST') addPhantomId(tested.answer, earlier, names);
        return translateAnswer(tested.answer, names);
      };
      return [{ request, kind: 'dropped-write', applies, answer, landing: landingOf(tested, clean)?.answer }];
    }
    // A read may be repeated until it holds, so it stays broken from the first time after the write before it.
    const before = clean.slice(0, clean.indexOf(tested));
    const first = placeAfter(before.slice(0, before.findLastIndex(({ sent }) => isWrite(sent.method)) + 1));
    const sentValues = before
      .flatMap(({ sent }) => fieldsOf(sent).map(({ value }) => String(value)))
      .sort((one, other) => other.length - one.length);
    return changeableValues(tested.answer, [...subject.checked, ...sentValues]).map(({ name, change }) => ({
      request,
      kind: 'changed-read',
      value: name,
      applies: (sent, earlier) => fits(sent) && placeAfter(earlier) >= first,
      answer: async (forward, translation) => change(await forward(), translation()),
    }));
  });
}
