import type { StepReport } from '../../../model/results.ts';
import type { Step } from '../../../scenario/step.ts';
import { type Json, stringifyJson } from '../../../support/json.ts';
import { captured } from '../../captured.ts';
import { reportOf } from '../../report.ts';
import { obstructed, withFrames } from '../actions/reach.ts';
import { ask } from '../ask.ts';
import type { StepContext } from '../driver.ts';
import { isObstacle, type Place, placeOf } from '../frames.ts';
import { glance } from '../look.ts';
import type { Answer, Facts, Obstacle } from '../page/protocol.ts';
import type { Scene } from '../scene.ts';
import { countsMatches, findingsOf, meansOne, questionOf } from './facts.ts';
import { hold, type Probe } from './hold.ts';
import { checkOf } from './record.ts';

type See = Step<'see'>;

const SHOWN = 1000;

const holdsOn = (step: See, matches: Facts[]): boolean => findingsOf(step, matches).every(({ held }) => held);

function reportOn(scene: Scene, step: See, matches: Facts[]): StepReport {
  const reads = matches.length > 0 && matches.every(({ notice }) => notice) ? 'notice' : 'content';
  const what = (aspect: string) => (aspect ? `${aspect} of ${step.subject}` : step.subject);
  return reportOf(findingsOf(step, matches).map((finding) => checkOf(scene, what(finding.aspect), finding, reads)));
}

async function unseen(scene: Scene, step: See, obstacle: Obstacle): Promise<StepReport> {
  const { reason, candidates } = obstructed(scene, step.subject, obstacle);
  const near = candidates?.length ? undefined : await glance(scene);
  return { ...reportOn(scene, step, []), outcome: 'fail', reason, candidates, detail: near };
}

async function failure(scene: Scene, step: See, place: Place, matches: Facts[]): Promise<StepReport> {
  const report = reportOn(scene, step, matches);
  const several = meansOne(step) && matches.length > 1;
  if (matches.length > 0 && !several) {
    const text = matches[0]?.text ?? '';
    const cut = meansOne(step) && report.checks.some(({ held, actual }) => !held && actual.endsWith('…'));
    return cut ? { ...report, detail: captured(text, scene.run.masker, SHOWN) } : report;
  }
  const { value, states } = questionOf(step);
  const obstacle = await withFrames(
    scene,
    place,
    await ask(scene, place.frame, 'explain', place.rest, Boolean(value || states)),
  );
  if (several) return { ...obstructed(scene, step.subject, obstacle), checks: report.checks };
  if (obstacle.problem.startsWith('matches'))
    return step.new ? { ...report, reason: `${scene.line(step.subject)} was there before, and none is new` } : report;
  const absent = await unseen(scene, step, obstacle);
  return countsMatches(step) ? { ...absent, reason: report.reason, detail: absent.reason } : absent;
}

/** The matches by which the step is judged: those of now, or those of a moment that a timer has since ended. */
function deciding(step: See, { now, passing }: Answer, mayHavePassed: (matches: Facts[]) => boolean): Facts[] {
  if (step.new && countsMatches(step))
    return passing.reduce((most, next) => (next.length > most.length ? next : most), now);
  if (countsMatches(step) || step.stays || holdsOn(step, now)) return now;
  return passing.find((matches) => holdsOn(step, matches) && (step.new || mayHavePassed(matches))) ?? now;
}

function savedOf(step: See, matches: Facts[]): Json {
  if (step.list !== undefined) return matches.map(({ text }) => text ?? '');
  return step.count === undefined ? (matches[0]?.value ?? matches[0]?.text ?? '') : matches.length;
}

/** An empty list also shows while the next one loads. */
const holdsOfNothing = (step: See): boolean =>
  /"(not|absent|length)":/.test(stringifyJson([step.text, step.value, step.attr]));

export function seeProbe(scene: Scene, step: See, context?: StepContext): Probe {
  const { action } = scene;
  const first = action.checks <= 1;
  const revisit = action.step?.kind === 'reload' || action.step?.kind === 'back';
  return async (still) => {
    const place = await placeOf(scene, step.subject, true);
    if (isObstacle(place)) return { held: false, report: () => unseen(scene, step, place) };
    scene.subject = place.frame;
    const answer = await ask(scene, place.frame, 'answer', { ...questionOf(step), target: place.rest, still });
    const wasTrue = !step.new && (answer.before ? holdsOn(step, answer.before) : revisit);
    const mustLast =
      wasTrue ||
      countsMatches(step) ||
      holdsOfNothing(step) ||
      (step.save !== undefined && !step.new && !answer.now[0]?.notice);
    const matches = deciding(
      step,
      answer,
      (past) => !mustLast && !action.settled && (first || past.every(({ notice }) => notice)),
    );
    const held = holdsOn(step, matches);
    const passed = () => {
      if (step.save) context?.save(step.save, savedOf(step, matches));
      const text =
        step.text === undefined && !step.subject.includes('"')
          ? matches.map((facts) => facts.text ?? '').join(' | ')
          : '';
      const shown = context?.watched && !countsMatches(step) && !meansOne(step) && text ? scene.line(text) : undefined;
      return { ...reportOn(scene, step, matches), shown };
    };
    const work = { frame: place.frame, left: answer.work };
    return { held, mustLast, work, report: () => (held ? passed() : failure(scene, step, place, matches)) };
  };
}

export const see = (scene: Scene, step: See, context: StepContext): Promise<StepReport> =>
  hold(scene, seeProbe(scene, step, context), {
    what: `see ${step.subject}`,
    stays: step.stays,
    strict: countsMatches(step),
  });
