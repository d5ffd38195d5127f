import type { ElementHandle, Frame } from 'playwright-core';
import { quote } from '../../scenario/format-target.ts';
import { MASK } from '../../secrets/masker.ts';
import { messageOf } from '../../support/errors.ts';
import { atMost, lostError, Silence } from './errors.ts';
import type { Agent } from './page/agent.ts';
import script from './page/install.ts?script';
import { AGENT } from './page/protocol.ts';
import type { Scene } from './scene.ts';

export const PAGE_SCRIPT = script;

/** A busy machine may hold up any one answer this long; that says nothing about the application. */
const PATIENCE_MS = 30_000;
const DOCUMENT_GONE =
  /context was destroyed|Cannot find context|navigated or closed|frame (was|got) detached|has been closed/i;
const RETRIES = 5;

const agentIn = `window[Symbol.for('${AGENT}')]`;

type Method = keyof Agent;
type Result<M extends Method> = Awaited<ReturnType<Agent[M]>>;

/** A call of the page's agent, as source text. */
export const callOf = <M extends Method>(method: M, ...args: Parameters<Agent[M]>): string =>
  `${agentIn}.${method}(...${JSON.stringify(args)})`;

/** The frame or its document went away while it was being asked. */
export class Gone extends Error {}

/** Waits for the browser. Only while the application holds back the next document does the step's own timeout count. */
export async function patiently<T>(scene: Scene, work: Promise<T>): Promise<T> {
  const settled = work.then(
    (value) => ({ value }),
    (error: unknown) => ({ error }),
  );
  let result = await atMost(scene.workMs, settled);
  const awaited = scene.traffic.awaitedDocument(scene.page.mainFrame());
  if (!result && awaited && awaited.status === undefined)
    throw new Silence(`${scene.traffic.describe(awaited)} was not answered`);
  result ??= await atMost(PATIENCE_MS, settled);
  if (!result) throw new Silence('the page does not respond');
  if ('error' in result) throw result.error;
  return result.value;
}

/** Cuts a target's text earlier, where it ends in the middle of a secret. */
function withoutCutSecrets({ run }: Scene, reply: string): string {
  const [json = '', cuts = ''] = reply.split('\n');
  const written = (text: string) => JSON.stringify(quote(text)).slice(1, -1);
  return (JSON.parse(cuts) as [string, string][]).reduce((result, [start, whole]) => {
    const safe = run.masker.text(whole);
    if (safe.startsWith(start)) return result;
    return result.replaceAll(written(start), () => written(safe.slice(0, safe.indexOf(MASK)).trim() || MASK));
  }, json);
}

/** Asks once. Throws `Gone` if the document is replaced before it answers. */
export async function askOnce<M extends Method>(
  scene: Scene,
  frame: Frame,
  method: M,
  ...args: Parameters<Agent[M]>
): Promise<Result<M>> {
  const source = `${agentIn} && Promise.resolve(${callOf(method, ...args)}).then(${agentIn}.reply)`;
  try {
    // The first document of a popup, or of a browser that was running before us, has no agent yet.
    const reply =
      (await patiently(scene, frame.evaluate<string | undefined>(source))) ??
      (await patiently(scene, frame.evaluate<string>(`${script};${source}`)));
    return JSON.parse(withoutCutSecrets(scene, reply)).value;
  } catch (error) {
    if (scene.lost) throw lostError();
    throw DOCUMENT_GONE.test(messageOf(error)) ? new Gone(messageOf(error)) : error;
  }
}

/** Asks the agent of a frame, and that of its next document if this one goes away meanwhile. */
export async function ask<M extends Method>(
  scene: Scene,
  frame: Frame,
  method: M,
  ...args: Parameters<Agent[M]>
): Promise<Result<M>> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await askOnce(scene, frame, method, ...args);
    } catch (error) {
      if (!(error instanceof Gone) || frame.isDetached() || frame.page().isClosed() || attempt > RETRIES) throw error;
    }
  }
}

/** For a `catch`: a frame that has gone gives no answer. */
export function unlessGone(error: unknown): undefined {
  if (!(error instanceof Gone)) throw error;
  return undefined;
}

/** The element that the frame's agent last found. */
export async function subjectIn(scene: Scene, frame: Frame): Promise<ElementHandle | null> {
  try {
    return (await patiently(scene, frame.evaluateHandle(callOf('subject')))).asElement();
  } catch (error) {
    throw DOCUMENT_GONE.test(messageOf(error)) && !scene.lost ? new Gone(messageOf(error)) : error;
  }
}
