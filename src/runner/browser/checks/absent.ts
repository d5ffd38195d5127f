import type { Frame } from 'playwright-core';
import type { StepReport } from '../../../model/results.ts';
import { quote } from '../../../scenario/format-target.ts';
import type { Step } from '../../../scenario/step.ts';
import type { Target } from '../../../scenario/target.ts';
import { plural } from '../../../support/text.ts';
import { belongsTo } from '../../address.ts';
import { reportOf } from '../../report.ts';
import { ask } from '../ask.ts';
import { atMost } from '../errors.ts';
import { frameAt, isObstacle, placeOf } from '../frames.ts';
import { glance } from '../look.ts';
import type { Work } from '../page/protocol.ts';
import { comeToRest } from '../quiet.ts';
import type { Scene } from '../scene.ts';
import { type Exchange, isData } from '../traffic.ts';
import { hold, type Probe } from './hold.ts';
import { checkOf } from './record.ts';
import { seeProbe } from './see.ts';

interface Search {
  found: string[];
  count: number;
  hidden: string;
  /** Parts of the page that could not be read. */
  unread: string[];
  /** A frame may be readable a moment later. */
  waiting: boolean;
  work: Work;
}

const CLOSED_ROOT = /<template[^>]*\sshadowrootmode\s*=\s*["']?closed/i;
const closedRoots = new WeakMap<Exchange, Promise<boolean>>();

/** No script can tell that a closed shadow root came with the HTML, so the HTML itself is read. */
function cameWithClosedRoot(scene: Scene, frame: Frame): Promise<boolean> | false {
  const document = scene.traffic.documentOf(frame);
  if (!document?.response) return false;
  const known =
    closedRoots.get(document) ??
    atMost(scene.timeoutMs, document.response.text()).then((html = '') => CLOSED_ROOT.test(html));
  closedRoots.set(document, known);
  return known;
}

async function search(scene: Scene, frame: Frame, targets: Target[], prefix: string, still: boolean): Promise<Search> {
  const [{ found, count, hidden, frames, closed, work }, sealed] = await Promise.all([
    ask(scene, frame, 'survey', targets, still),
    cameWithClosedRoot(scene, frame),
  ]);
  const unread = [...closed, ...(sealed ? ['the page'] : [])].map((host) => `${host} has a closed shadow root`);
  const all: Search = { found: found.map((target) => prefix + target), count, hidden, unread, waiting: false, work };
  for (const { selector, rests } of frames) {
    const way = `${prefix}frame ${quote(selector)}`;
    const inner = await frameAt(scene, frame, [{ by: 'frame', value: selector }]);
    if (isObstacle(inner)) {
      all.unread.push(`${way} has not loaded`);
      all.waiting = true;
      continue;
    }
    const within = await search(scene, inner, rests, `${way} >> `, still);
    all.found.push(...within.found);
    all.unread.push(...within.unread);
    all.count += within.count;
    all.waiting ||= within.waiting;
    all.work.requests.push(...within.work.requests);
    all.work.moving ||= within.work.moving || within.work.timer !== undefined;
  }
  return all;
}

/** A read of the current document that failed: what it should have brought is not on the page. */
function failedRead(scene: Scene): Exchange | undefined {
  const { traffic, page, run } = scene;
  const document = traffic.documentOf(page.mainFrame());
  const failed = ({ status = 0, error, method }: Exchange) =>
    error !== undefined || status >= (method === 'GET' ? 400 : 500);
  return traffic.exchanges
    .slice(document ? traffic.exchanges.indexOf(document) + 1 : 0)
    .filter((one) => (isData(one) || one.type === 'document') && failed(one) && one.frame?.page() === page)
    .filter((one) => one.type === 'document' || belongsTo(run.site, new URL(one.url)))
    .find(
      (one) =>
        !(one.write && (one.declared || one.handling)) &&
        !traffic.wasMadeGood(one) &&
        !scene.isNoise(traffic.describe(one)),
    );
}

function anchorProbe(scene: Scene, { anchor, source }: Step<'absent' | 'missing'>): Probe {
  const probe = seeProbe(scene, { kind: 'see', subject: anchor, source, stays: '0s' });
  return async (still) => {
    const sighting = await probe(still);
    const report = async () => {
      const seen = await sighting.report();
      return sighting.held ? seen : { ...seen, reason: `the anchor ${seen.reason}` };
    };
    return { ...sighting, report };
  };
}

function reportOn(scene: Scene, step: Step<'absent'>, { found, count, hidden, unread }: Search): StepReport {
  const actual = count > 0 ? plural(count, 'match', 'matches') : 'absent';
  const report = reportOf([checkOf(scene, step.subject, { held: count === 0, expected: 'absent', actual })]);
  if (count > 0) return { ...report, detail: scene.run.masker.text(found.join('\n')) };
  if (hidden.includes('hover')) scene.observe('note', `${step.subject} has ${hidden}`);
  const failed = failedRead(scene);
  const doubt = unread[0] ?? (failed && `${scene.traffic.describe(failed)} failed`);
  return doubt ? { ...report, outcome: 'inconclusive', reason: `it is not seen, but ${scene.line(doubt)}` } : report;
}

export function absent(scene: Scene, step: Step<'absent'>): Promise<StepReport> {
  const anchor = anchorProbe(scene, step);
  const probe: Probe = async (still) => {
    const anchored = await anchor(false);
    if (!anchored.held) return anchored;
    const place = await placeOf(scene, step.subject, true);
    if (isObstacle(place)) {
      const reason = scene.line(`${step.subject} ${place.problem}`);
      return { held: false, report: () => ({ ...reportOf([]), outcome: 'inconclusive', reason }) };
    }
    const result = await search(scene, place.frame, [place.rest], place.prefix, still);
    // The page may have been replaced between the two readings.
    const after = result.count === 0 ? await anchor(false) : anchored;
    if (!after.held) return after;
    const work = { frame: place.frame, left: result.work };
    return {
      held: result.count === 0 && !result.waiting,
      mustLast: true,
      work,
      report: () => reportOn(scene, step, result),
    };
  };
  return hold(scene, probe, { what: `absent ${step.subject}`, stays: step.stays, strict: true });
}

/** The agent's word that a feature is nowhere to be found, with the page on which it looked. */
export async function missing(scene: Scene, step: Step<'missing'>): Promise<StepReport> {
  const anchored = await hold(scene, anchorProbe(scene, step), { what: step.anchor });
  if (anchored.outcome !== 'pass') return { ...anchored, outcome: 'blocked' };
  await comeToRest(scene, scene.timeoutMs);
  const check = checkOf(scene, step.subject, { held: false, expected: 'present', actual: 'nowhere to be found' });
  return {
    ...reportOf([check]),
    reason: `missing: ${check.what}`,
    detail: await glance(scene),
    labels: ['model-judged'],
  };
}
