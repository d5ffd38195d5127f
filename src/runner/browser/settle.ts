import type { StepReport } from '../../model/results.ts';
import type { Step } from '../../scenario/step.ts';
import { blocked, emptyReport } from '../report.ts';
import { ask, unlessGone } from './ask.ts';
import { ignore } from './errors.ts';
import { comeToRest, GRACE_MS, pendingNow } from './quiet.ts';
import type { Scene } from './scene.ts';
import { type Exchange, isAnswered } from './traffic.ts';

/** A click with no effect yet gets this much more time. */
const DEAD_CLICK_MS = 1000;
/** A timer this near is the rest of an event's handling, and the next action waits for it. */
const IMMINENT_MS = 60;

/** Whether the next step would cut off a write, or read what it changes. */
function needsWrites(next: Step | undefined): boolean {
  if (!next || ['open', 'reload', 'back', 'offline'].includes(next.kind)) return true;
  return next.kind === 'click' && /(^|>> *)link\b[^>]*$/.test(next.subject);
}

/** A second press of the same button, or a step that follows a look at the busy page, is meant to come early. */
function overtakes({ action, traffic }: Scene, next: Step | undefined): boolean {
  const again = next?.kind === action.step?.kind && next?.subject === action.step?.subject;
  return (
    (again && traffic.unansweredWrites().length > 0) ||
    action.provisional.length > 0 ||
    traffic.exchanges.some((one) => one.held && !isAnswered(one))
  );
}

async function waitForWork(scene: Scene, whole: boolean): Promise<void> {
  const { action } = scene;
  const started = Date.now();
  await scene.until(Math.max(scene.timeoutMs, GRACE_MS), async () => {
    const { reads, writes, loading, timer = Infinity } = await pendingNow(scene);
    const waited = Date.now() - started;
    if ((loading || (whole && writes.length > 0)) && waited < scene.timeoutMs) return undefined;
    if (whole ? timer < Infinity : timer <= IMMINENT_MS) return undefined;
    action.readsHang ||= reads.length > 0 && waited >= GRACE_MS;
    return action.readsHang || reads.length === 0 || undefined;
  });
}

/** A page that a click or a key led to gets its scripts run before the next action, as one that was opened does. */
async function parsedNewPage({ action, page, timeoutMs }: Scene): Promise<boolean> {
  if (!action.newPage || ['open', 'reload', 'back'].includes(action.step?.kind ?? '')) return false;
  await page.waitForLoadState('domcontentloaded', { timeout: timeoutMs }).catch(ignore);
  return true;
}

const isBroken = ({ status = 0, error, handling }: Exchange): boolean =>
  !handling && (status >= 500 || error !== undefined);

function brokenWrite(scene: Scene): Exchange | undefined {
  const { traffic } = scene;
  return traffic.exchanges.find(
    (one) => one.write && !one.reported && !one.declared && isBroken(one) && !traffic.wasMadeGood(one),
  );
}

const verdict = (outcome: 'fail' | 'inconclusive', reason: string): StepReport => ({
  ...emptyReport(),
  outcome,
  reason,
});

/** A page may show success before the server has agreed, and take it back when the server refuses. */
async function takenBack(scene: Scene, writes: Exchange[]): Promise<StepReport | undefined> {
  const refused = writes.find(({ status = 0, handling, declared }) => status >= 400 && !handling && !declared);
  if (!refused) return undefined;
  for (const { what, holds } of scene.action.provisional) {
    await comeToRest(scene, GRACE_MS);
    if (!(await holds())) return verdict('fail', `${what} held only until ${scene.traffic.describe(refused)}`);
  }
  return undefined;
}

async function judgeWrites(scene: Scene, whole: boolean): Promise<StepReport | undefined> {
  const { traffic, action } = scene;
  // The page may be about to try again.
  if (brokenWrite(scene) && !whole) await waitForWork(scene, true);
  const broken = brokenWrite(scene);
  if (broken) return verdict('fail', `its write failed: ${traffic.describe(broken)}`);
  const writes = traffic.exchanges.filter((one) => one.write && !one.reported);
  const denied = writes.find((one) => one.handling === 'denied');
  if (denied) return blocked(`${traffic.describe(denied)} was not sent: the environment has writes: deny`, 'denied');
  const cutOff = writes.find((one) => one.cancelledIn === action.id && one.action !== action.id && action.newPage);
  const open = cutOff ?? (whole ? writes.find((one) => !isAnswered(one)) : undefined);
  if (open && !open.handling)
    return verdict(
      'inconclusive',
      `${traffic.describe(open)} was not answered${cutOff ? ' before the page was left' : ''}`,
    );
  return takenBack(scene, writes);
}

async function deadClick(scene: Scene): Promise<StepReport | undefined> {
  const { action } = scene;
  if (!action.promised || action.hadEffect) return undefined;
  const frame = action.frame ?? scene.page.mainFrame();
  const alive = await scene.until(DEAD_CLICK_MS, async () => {
    const revealed = await ask(scene, frame, 'revealed').catch(unlessGone);
    return action.hadEffect || revealed || undefined;
  });
  // On a busy machine a short timer may be overdue, and a scroll not yet reported.
  if (!alive) await comeToRest(scene, GRACE_MS);
  if (alive || action.hadEffect) return undefined;
  return {
    ...verdict('inconclusive', 'the click caused nothing at all'),
    detail: 'If that is as it should be, add inert: true.',
  };
}

/** Ends the open action. `whole` tells whether it waited for every write. */
export async function settleAction(
  scene: Scene,
  next: Step | undefined,
): Promise<{ report?: StepReport; whole: boolean }> {
  const whole = needsWrites(next);
  const wait = async () => (whole || !overtakes(scene, next)) && (await waitForWork(scene, whole));
  await wait();
  if (await parsedNewPage(scene)) await wait();
  const undecided = !scene.action.hadEffect && scene.action.promised;
  const dead = await deadClick(scene);
  if (undecided && !dead) await wait();
  return { report: (await judgeWrites(scene, whole)) ?? dead, whole };
}
