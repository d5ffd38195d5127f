import { buffer } from 'node:stream/consumers';
import type { CheckRecord } from '../../../model/results.ts';
import { matchText, matchValue } from '../../../scenario/matcher.ts';
import { parseRequest, requestMatches } from '../../../scenario/request.ts';
import type { Step } from '../../../scenario/step.ts';
import { isWrite } from '../../address.ts';
import { ask, unlessGone } from '../ask.ts';
import { checkOf } from '../checks/record.ts';
import { atMost } from '../errors.ts';
import { isObstacle, placeOf } from '../frames.ts';
import { isIdle, pendingNow } from '../quiet.ts';
import type { Scene } from '../scene.ts';
import { type Exchange, isAnswered, isData } from '../traffic.ts';

type Expectations = Pick<Step<'click'>, 'sends' | 'invalid' | 'dialog' | 'download'>;

const MOST_NAMED = 4;

async function sends(scene: Scene, written: string): Promise<CheckRecord> {
  const { traffic, action } = scene;
  const pattern = parseRequest(written);
  const own = () => traffic.exchanges.filter((one) => one.action === action.id);
  const named = ({ method, url }: Exchange) =>
    [scene.path(url), url].some((path) => requestMatches(pattern, { method, path }));
  const fits = (one: Exchange) => named(one) && (pattern.status === undefined || one.status === pattern.status);
  const found = await scene.until(scene.timeoutMs, async () => {
    const matches = own().filter(named);
    // With another status there is no point in waiting, unless the page may try again.
    const final =
      !matches.some(fits) && matches.length > 0 && matches.every(isAnswered) && isIdle(await pendingNow(scene));
    return own().find(fits) ?? (final ? false : undefined);
  });
  if (found && pattern.status !== undefined) for (const exchange of own().filter(fits)) exchange.declared = true;
  // A beacon that the step counts on is not sent either.
  if (found && scene.run.site.writes === 'deny') found.write ||= isWrite(found.method);
  const near = own().filter(named);
  const others = near.length > 0 ? near : own().filter((one) => isData(one) || one.type === 'document');
  const told = (one: Exchange) => traffic.describe(one) + (found || isAnswered(one) ? '' : ' with no reply');
  const actual = (found ? [found] : others.slice(0, MOST_NAMED)).map(told).join(', ') || 'no request';
  return checkOf(scene, 'sends', { held: Boolean(found), expected: written, actual }, 'status');
}

async function invalid(scene: Scene, written: string): Promise<CheckRecord> {
  let messages: (string | null)[] = [];
  const held = await scene.until(scene.timeoutMs, async () => {
    const place = await placeOf(scene, written, false).catch(unlessGone);
    messages =
      (place && !isObstacle(place) && (await ask(scene, place.frame, 'refusals', place.rest).catch(unlessGone))) || [];
    return (messages.length === 1 && messages[0] !== null) || undefined;
  });
  const actual = messages.length === 1 ? (messages[0] ?? 'no objection') : `${messages.length} such fields`;
  return checkOf(scene, `invalid ${written}`, { held: held === true, expected: "the browser's objection", actual });
}

async function dialog(scene: Scene, answer: string): Promise<CheckRecord> {
  const text = await scene.until(
    scene.timeoutMs,
    () => scene.action.effects.find(({ kind }) => kind === 'dialog')?.text,
  );
  return checkOf(
    scene,
    'dialog',
    { held: text !== undefined, expected: `one to ${answer}`, actual: text ?? 'none' },
    'notice',
  );
}

async function download(scene: Scene, { name, text }: NonNullable<Expectations['download']>): Promise<CheckRecord[]> {
  const file = await scene.until(scene.timeoutMs, () => scene.action.downloads[0]);
  const failure = file && (await atMost(scene.timeoutMs, file.failure()));
  const actual = file
    ? failure === null
      ? file.suggestedFilename()
      : `a broken one (${failure ?? 'unfinished'})`
    : 'none';
  const arrived = checkOf(scene, 'download', { held: failure === null, expected: 'a file', actual });
  if (!file || !arrived.held) return [arrived];
  const content = text === undefined ? '' : new TextDecoder().decode(await buffer(await file.createReadStream()));
  return [
    name === undefined ? arrived : checkOf(scene, 'name of the download', matchValue(name, file.suggestedFilename())),
    ...(text === undefined ? [] : [checkOf(scene, 'text of the download', matchText(text, content))]),
  ];
}

/** The checks that an action carries, up to the first that does not hold. */
export async function expectations(scene: Scene, step: Expectations): Promise<CheckRecord[]> {
  const checks: CheckRecord[] = [];
  const held = () => checks.every((check) => check.held);
  if (step.dialog) checks.push(await dialog(scene, step.dialog));
  if (step.invalid && held()) checks.push(await invalid(scene, step.invalid));
  if (step.sends && held()) checks.push(await sends(scene, step.sends));
  if (step.download && held()) checks.push(...(await download(scene, step.download)));
  return checks;
}
