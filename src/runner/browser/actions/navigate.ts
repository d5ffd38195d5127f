import type { CheckRecord } from '../../../model/results.ts';
import type { Step } from '../../../scenario/step.ts';
import { addressOf, belongsTo } from '../../address.ts';
import { Blocked, blocked } from '../../report.ts';
import { ask, unlessGone } from '../ask.ts';
import { atMost, firstLine, ignore } from '../errors.ts';
import { beginIn } from '../frames.ts';
import type { Scene } from '../scene.ts';
import type { Exchange } from '../traffic.ts';

/** On a busy machine the browser itself may need this long before the request goes out. */
const STARTUP_MS = 20_000;

const documentsOf = ({ traffic, action, page }: Scene): Exchange[] =>
  traffic.exchanges.filter(
    (one) => one.type === 'document' && one.action === action.id && one.frame === page.mainFrame(),
  );

/** Waits until the new document is parsed. Images and frames may load for as long as they like. */
async function travel(
  scene: Scene,
  go: (options: { waitUntil: 'commit'; timeout: number }) => Promise<unknown>,
): Promise<void> {
  const { page, action, timeoutMs } = scene;
  let ended: { error?: unknown } | undefined;
  void go({ waitUntil: 'commit', timeout: 0 })
    .then(
      () => (ended = {}),
      (error: unknown) => (ended = { error }),
    )
    .then(() => scene.wake());
  const stayed = () => action.dialogs > 0 && action.step?.kind !== 'stub' && action.step?.dialog === 'dismiss';
  await scene.until(STARTUP_MS, () => ended ?? (stayed() || documentsOf(scene).length > 0 || undefined));
  await scene.until(timeoutMs, () => ended ?? (stayed() || undefined));
  if (documentsOf(scene).at(-1)?.status) await scene.until(STARTUP_MS, () => ended);
  const last = documentsOf(scene).at(-1);
  if (ended && !ended.error)
    return void (await page.waitForLoadState('domcontentloaded', { timeout: timeoutMs }).catch(ignore));
  if (stayed() || (ended && (last?.status || /interrupted by another navigation/.test(firstLine(ended.error))))) return;
  if (!ended) await stopLoading(scene);
  if (last?.handling === 'denied') return;
  const cause = ended ? (last?.error ?? firstLine(ended.error)) : 'no reply in time';
  const where = scene.line(last?.url ?? page.url(), 200);
  throw new Blocked(
    blocked(`${where} could not be opened: ${scene.line(cause)}`, last?.handling ? undefined : 'unreachable'),
  );
}

async function stopLoading(scene: Scene): Promise<void> {
  await atMost(
    STARTUP_MS,
    scene.session().then((session) => session.send('Page.stopLoading')),
  );
}

export async function open(scene: Scene, step: Step<'open'>): Promise<CheckRecord[]> {
  const { site } = scene.run;
  const url = addressOf(site, step.subject);
  if (!url || !belongsTo(site, url)) {
    const report = blocked(`${scene.line(step.subject)} is outside the environment`);
    throw new Blocked({ ...report, detail: "If it belongs to the application, add it to the environment's origins." });
  }
  // Only a change of the fragment keeps the document.
  if (url.hash) await beginIn(scene);
  await travel(scene, (options) => scene.page.goto(url.href, options));
  const hops = documentsOf(scene).flatMap(({ status }) => status ?? []);
  const status =
    hops.find((hop) => hop < 300 || hop >= 400 || hop === 304) ??
    scene.traffic.documentOf(scene.page.mainFrame())?.status;
  const wanted = step.status === undefined ? undefined : [step.status].flat().map(Number);
  const actual =
    wanted?.find((one) => one >= 300 && one < 400 && hops.includes(one)) ?? (status === 304 ? 200 : status);
  if (actual === undefined && !wanted) return [];
  const held = wanted ? wanted.includes(actual ?? 0) : (actual ?? 0) < 400;
  return [
    {
      what: 'status',
      expected: wanted?.join(' or ') ?? 'below 400',
      actual: String(actual ?? 'none'),
      held,
      reads: 'status',
    },
  ];
}

export const reload = (scene: Scene): Promise<void> => travel(scene, (options) => scene.page.reload(options));

export async function back(scene: Scene): Promise<void> {
  await beginIn(scene);
  await travel(scene, (options) => scene.page.goBack(options));
  if (scene.page.url() === 'about:blank') throw new Blocked(blocked('there is no page to go back to'));
}

export async function switchTab(scene: Scene, step: Step<'tab'>): Promise<void> {
  const { page: from, pages, openers, action, timeoutMs } = scene;
  const newest = () =>
    pages.findLast((page) => openers.get(page) === from) ??
    pages.findLast((page) => page !== from && openers.has(page));
  // A popup that closed itself has already given the front back.
  const page = step.subject === 'opener' ? (openers.get(from) ?? from) : await scene.until(timeoutMs, newest);
  if (!page || page.isClosed()) throw new Blocked(blocked(`no ${step.subject} is open`));
  scene.page = page;
  action.newPage = true;
  // A popup that its opener writes has no address and no load event, so the page is asked.
  const isParsed = () => ask(scene, page.mainFrame(), 'isParsed').catch(unlessGone);
  await scene.until(timeoutMs, async () => page.isClosed() || (await isParsed()) || undefined);
  action.caused('navigation', scene.line(scene.path(page.url()), 200));
}
