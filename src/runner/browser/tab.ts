import type { Browser } from 'playwright-core';
import type { StepReport } from '../../model/results.ts';
import { isAction, isCheck } from '../../scenario/kinds.ts';
import type { BrowserStep, Step } from '../../scenario/step.ts';
import { EXIT, QaError } from '../../support/errors.ts';
import { Blocked, blocked, emptyReport } from '../report.ts';
import type { ActionStep } from './action.ts';
import { act } from './actions/act.ts';
import { dismissNuisances } from './actions/reach.ts';
import { ask, Gone } from './ask.ts';
import { type CheckStep, check } from './checks/check.ts';
import type { StepContext, Tab, TabOptions } from './driver.ts';
import { atMost, firstLine, ignore, LOST, lostError, Silence } from './errors.ts';
import { cookiesOf, loginState, setCookies } from './login-state.ts';
import { changesOf, glance, look } from './look.ts';
import { openScene } from './open-scene.ts';
import { evidencePicture, shot } from './pictures.ts';
import { comeToRest, GRACE_MS } from './quiet.ts';
import { takeRequests } from './records.ts';
import { withoutRef, withoutRefs } from './refs.ts';
import type { Scene } from './scene.ts';
import { settleAction } from './settle.ts';

const NEEDS_NO_PAGE = ['open', 'stub', 'clock', 'offline', 'eval', 'tab'];
const LEAVES = ['open', 'back', 'reload', 'tab'];
const CLOSE_MS = 10_000;

/** What the application or the browser did to a step, as its report. A fault of our own is thrown on. */
async function mishap(scene: Scene, error: unknown): Promise<StepReport> {
  // The news that the browser has gone may come a moment after the error that it caused.
  if (/closed|crashed/i.test(firstLine(error))) await scene.until(GRACE_MS, () => scene.lost || undefined);
  if (scene.lost) return blocked(LOST, 'browser-lost');
  if (error instanceof Blocked) return error.report;
  if (error instanceof Silence) {
    return {
      ...blocked(scene.line(error.message)),
      ...(scene.traffic.unansweredWrites().length > 0 && { outcome: 'inconclusive' }),
    };
  }
  if (error instanceof Gone) return blocked('the page was replaced while the step ran');
  // The library's errors start with the name of its call.
  if (error instanceof Error && /^\w+\.\w+: /.test(error.message)) return blocked(scene.line(firstLine(error)));
  throw error;
}

/** Adds what has been seen since the last report. */
async function withEvidence(scene: Scene, report: StepReport, allRequests: boolean): Promise<StepReport> {
  const requests = await takeRequests(scene, allRequests);
  const labels = [...new Set([...(report.labels ?? []), ...scene.labels])];
  scene.labels.clear();
  return {
    ...report,
    requests,
    effects: [...scene.action.effects.splice(0), ...report.effects],
    observations: scene.observations.splice(0),
    ...(labels.length > 0 && { labels }),
  };
}

async function run(scene: Scene, step: BrowserStep, context: StepContext): Promise<StepReport> {
  if (scene.lost) return blocked(LOST, 'browser-lost');
  if (scene.page.url() === 'about:blank' && !scene.openers.has(scene.page) && !NEEDS_NO_PAGE.includes(step.kind)) {
    return { ...blocked('no page is open'), detail: 'Start with open: PATH.' };
  }
  scene.timeoutMs = context.timeoutMs;
  // A scenario may be older than the quirk that has now made its click for it.
  if (step.kind === 'click' && !isCheck(step) && scene.dismissed.has(step.subject)) return emptyReport();
  const running = isAction(step) ? act(scene, step as ActionStep, context) : check(scene, step as CheckStep, context);
  const ran = await running.catch((error: unknown) => mishap(scene, error));
  const report = scene.lost && ran.outcome !== 'pass' ? blocked(LOST, 'browser-lost') : ran;
  return scene.action.settled ? withEvidence(scene, report, false) : report;
}

/** What an agent would otherwise have to look for: the new page, or what changed on the old one. */
async function sights(scene: Scene, next: Step | undefined): Promise<Partial<StepReport>> {
  const { action, page } = scene;
  if (!action.context?.watched || action.step?.kind === 'stub' || page.url() === 'about:blank') return {};
  if (scene.traffic.awaitedDocument(page.mainFrame())) return {};
  // In a batch the agent already knows what it wants from a page that it acts on.
  // A form that comes back at the same address has most likely been refused, and says why.
  const cameBack = action.newPage && !LEAVES.includes(action.step?.kind ?? '') && page.url() === action.urlBefore;
  const stays = next !== undefined && !LEAVES.includes(next.kind) && !cameBack;
  if (!stays) await comeToRest(scene, GRACE_MS);
  const moved = action.newPage || page.url().split(/[?#]/)[0] !== action.urlBefore.split(/[?#]/)[0];
  scene.unseenPage ||= moved || (scene.behindDialog && !(await ask(scene, page.mainFrame(), 'isModal')));
  if (stays || !scene.unseenPage) return moved ? {} : { effects: await changesOf(scene) };
  scene.unseenPage = false;
  await dismissNuisances(scene);
  return { shown: await glance(scene, true) };
}

async function settle(scene: Scene, next: Step | undefined): Promise<StepReport | undefined> {
  const { action } = scene;
  if (action.settled) return undefined;
  scene.timeoutMs = action.context?.timeoutMs ?? scene.timeoutMs;
  const ending = async () => {
    const { report = emptyReport(), whole } = await settleAction(scene, next);
    return { report: { ...report, ...(await sights(scene, report.outcome === 'pass' ? next : undefined)) }, whole };
  };
  const { report, whole } = await ending().catch(async (error: unknown) => ({
    report: await mishap(scene, error),
    whole: true,
  }));
  action.settled = true;
  return withEvidence(scene, scene.lost ? blocked(LOST, 'browser-lost') : report, whole);
}

/** For calls that have no outcome: what would block a step is an error. */
async function orRefuse<T>(scene: Scene, work: () => Promise<T>): Promise<T> {
  if (scene.lost) throw lostError();
  return work().catch(async (error: unknown) => {
    const { reason, detail, candidates = [], blockedBy } = await mishap(scene, error);
    if (blockedBy === 'browser-lost') throw lostError();
    const near = candidates.length > 0 ? `Near it: ${candidates.join('; ')}` : 'See the page: `qa look`.';
    throw new QaError('no-target', reason, detail ?? near, error instanceof Blocked ? EXIT.refused : EXIT.unsettled);
  });
}

export async function openTab(
  browser: Browser,
  options: TabOptions,
  attached: boolean,
  onClose: () => void,
): Promise<Tab> {
  const scene = await openScene(browser, options, attached);
  const plain = async <T extends { target?: string }>(request: T) => ({
    ...request,
    target: request.target && (await withoutRef(scene, request.target)),
  });
  return {
    run: (step, context) => run(scene, step, context),
    settle: (next) => settle(scene, next),
    url: () => scene.page.url(),
    cookies: () => orRefuse(scene, () => cookiesOf(scene)),
    setCookies: (cookies) => orRefuse(scene, () => setCookies(scene, cookies)),
    loginState: () => orRefuse(scene, () => loginState(scene)),
    picture: (kind, name) => evidencePicture(scene, kind, name),
    look: (request) =>
      orRefuse(scene, async () => (request.short ? glance(scene, true) : look(scene, await plain(request)))),
    shot: (request) => orRefuse(scene, async () => shot(scene, await plain(request))),
    withoutRefs: (step) => orRefuse(scene, () => withoutRefs(scene, step)),
    async close() {
      onClose();
      const ours = scene.lent ? [...scene.pages] : [scene.context];
      await atMost(CLOSE_MS, Promise.all(ours.map((one) => one.close().catch(ignore))));
    },
  };
}
