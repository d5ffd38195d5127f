import type { Locator } from '@playwright/test';
import { describeMatcher, holds, type Reading } from '../../../scenario/matcher.ts';
import type { Json } from '../../../support/json.ts';
import { factsAbout } from './locators.ts';
import type { Facts } from './page-reader.ts';
import type { Data } from './run.ts';
import { textOf, waitFor } from './values.ts';
import { WATCHES, type Watch } from './watch.ts';

export interface Patience {
  timeout?: number;
  /** It must go on holding for this many milliseconds. */
  stays?: number;
}

export interface Appearance extends Patience {
  /** A part of the drawn text, or several. */
  text?: Json;
  value?: Json;
  count?: Json;
  /** The texts of all matches, in order. */
  list?: Json;
  attr?: Record<string, Json>;
  style?: Record<string, Json>;
  /** Such as `checked` or `not focused`. */
  state?: string[];
  /** Only what appeared since the last action began counts. */
  new?: boolean;
  /** Where to keep the value, text, count or list. */
  save?: [Data, string];
}

export function misfit(
  what: string,
  matcher: Json | undefined,
  actual: Json | undefined,
  reading: Reading,
): string | undefined {
  if (matcher === undefined || holds(matcher, actual, reading)) return undefined;
  return `expected ${what} ${describeMatcher(matcher)}, got ${textOf(actual).slice(0, 1000)}`;
}

export function misfitOfOne(wanted: Appearance, facts: Facts): string | undefined {
  const opposites: Record<string, string> = {
    unchecked: 'checked',
    enabled: 'disabled',
    collapsed: 'expanded',
    valid: 'invalid',
  };
  const wrongState = wanted.state?.find((state) => {
    const name = state.replace(/^not /, '');
    return facts.states[opposites[name] ?? name] !== ((name === state) !== name in opposites);
  });
  return [
    misfit('the text', wanted.text, facts.text, 'part'),
    wanted.value === facts.label ? undefined : misfit('the value', wanted.value, facts.value, 'whole'),
    ...Object.entries(wanted.attr ?? {}).map(([name, one]) => misfit(name, one, facts.attributes[name], 'whole')),
    ...Object.entries(wanted.style ?? {}).map(([name, one]) => misfit(name, one, facts.styles[name], 'whole')),
    wrongState && `expected it to be ${wrongState}`,
  ].find(Boolean);
}

/** The problem with a check that must hold once the page is at rest, and perhaps for a while after. */
export async function unmet(
  watch: Watch,
  look: () => Promise<string | undefined>,
  { timeout = watch.run.timeout, stays }: Patience,
  strict: boolean,
  isNews?: () => boolean,
): Promise<string | undefined> {
  const problem = await watch.holdsAtRest(look, timeout, strict, stays ? undefined : isNews);
  return problem ?? (stays ? await waitFor(stays, look) : undefined);
}

export async function unmetAppearance(locator: Locator, wanted: Appearance): Promise<string | undefined> {
  const watch = WATCHES.get(locator.page().context()) as Watch;
  await watch.run.settle(watch);
  const { text, value, count, list, attr, style, state, save } = wanted;
  const counts = count !== undefined || list !== undefined;
  const meansOne = !counts && [text, value, attr, style, state, save].some((one) => one !== undefined);
  let matches: Facts[] = [];
  let news = false;
  const look = async () => {
    const all = await factsAbout(locator, Object.keys(style ?? {}));
    const takesStyled = value !== undefined || state !== undefined;
    matches = all.filter((one) => (one.visible || (takesStyled && one.styled)) && !(wanted.new && one.old));
    if (!counts && (meansOne ? matches.length !== 1 : matches.length === 0)) return `${matches.length} visible matches`;
    const problem =
      misfit('the count', count, matches.length, 'json') ??
      misfit(
        'the list',
        list,
        matches.map((one) => one.text),
        'whole',
      ) ??
      matches.map((one) => misfitOfOne(wanted, one)).find(Boolean);
    if (problem || counts || save) return problem;
    // What was not so before the action is its result, and counts even if it shows only for a moment.
    const words = [text ?? matches[0]?.text].flat().filter((one) => typeof one === 'string');
    const unseen = (_: unknown, parts: string[]) => parts.some((part) => !pageReader.showedBefore(part));
    news = wanted.new || (!attr && !style && !takesStyled && (await locator.evaluateAll(unseen, words)));
    return undefined;
  };
  const problem = await unmet(watch, look, wanted, counts, () => news);
  if (save && !problem) {
    const one = count === undefined ? (matches[0]?.value ?? matches[0]?.text) : matches.length;
    save[0][save[1]] = list === undefined ? one : matches.map((match) => match.text);
  }
  return problem;
}
