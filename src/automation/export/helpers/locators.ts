import type { FrameLocator, Locator, Page } from '@playwright/test';
import type { Facts } from './page-reader.ts';
import { waitFor } from './values.ts';

export type Scope = Page | FrameLocator | Locator;

/** A part of a text, in this letter case. */
export function containing(text: string): RegExp {
  const words = text.trim().split(/\s+/);
  return new RegExp(words.map((word) => word.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')).join('\\s*'));
}

/** A filter for elements in which this text is visible. */
export function showing(page: Page, text: string): { has: Locator } {
  return { has: page.getByText(containing(text)).filter({ visible: true }) };
}

/** Elements with an icon of this title, class or file name. */
export function withIcon(page: Page, name: string): Locator {
  const attributes = ['class', 'title', 'alt', 'src', 'data-icon', 'data-lucide', 'icon'];
  const quoted = JSON.stringify(name);
  const marks = [...attributes.map((one) => `[${one}*=${quoted} i]`), `use[*|href*=${quoted} i]`].join(', ');
  return page.locator(`${marks}, :has(${marks}), :has(svg > title:text(${quoted}))`);
}

/** Like `getByRole`, but also for what is hidden from screen readers, such as the page behind a dialog. */
export function anyByRole(scope: Scope, ...[role, options]: Parameters<Page['getByRole']>): Locator {
  return scope.getByRole(role, options).or(scope.getByRole(role, { ...options, includeHidden: true }));
}

/** The text by which a locator finds. An element in which it is not drawn is no visible match. */
export const DRAWN_TEXT = new WeakMap<Locator, RegExp>();

/** Like `getByText`, but also for text that stands directly in a shadow root. A string is the whole text. */
export function anyByText(scope: Scope, text: string | RegExp): Locator {
  const hasText = typeof text === 'string' ? new RegExp(`^\\s*${containing(text).source}\\s*$`) : text;
  const all = scope.locator('*', { hasText });
  const found = scope.getByText(text, { exact: true }).or(all.filter({ hasNot: all.page().locator('*', { hasText }) }));
  DRAWN_TEXT.set(found, new RegExp(typeof text === 'string' ? containing(text) : text, 'i'));
  return found;
}

export async function factsAbout(locator: Locator, styles: string[] = []): Promise<Facts[]> {
  const all = await locator.evaluateAll(
    (elements, names) => elements.map((one) => pageReader.factsOf(one, names)),
    styles,
  );
  return all.map((one) => ({ ...one, visible: one.visible && (DRAWN_TEXT.get(locator)?.test(one.text) ?? true) }));
}

/** The matches that a person could use as the page is now. */
export async function usableMatches(locator: Locator): Promise<Locator[]> {
  const matches = await factsAbout(locator).catch((): Facts[] => []);
  const places = matches.flatMap(({ visible, styled }, index) => (visible || styled ? [index] : []));
  return places.map((index) => (matches.length === 1 ? locator : locator.nth(index)));
}

/** The elements that show the target while the pointer is over them. */
export async function hoverHosts(locator: Locator): Promise<Locator[]> {
  const selectors = await locator.page().evaluate(() => {
    const rulesIn = (sheet: CSSStyleSheet) => (!sheet.href || sheet.href.startsWith(origin) ? [...sheet.cssRules] : []);
    const rules = [...document.styleSheets]
      .flatMap(rulesIn)
      .filter(({ cssText }) => /opacity|visibility|display/.test(cssText));
    return rules.flatMap(({ cssText }) => cssText.match(/[^{},]+(?=:hover[ >])/g) ?? []);
  });
  const hosts = [];
  for (const host of selectors.length > 0
    ? await locator.page().locator(selectors.join()).filter({ visible: true }).all()
    : []) {
    await host.hover({ force: true });
    const revealed = async () => (await usableMatches(locator)).length > 0;
    await host.evaluate((one) =>
      Promise.allSettled(
        one
          .getAnimations({ subtree: true })
          .flatMap((motion) => (motion instanceof CSSTransition ? motion.finished : [])),
      ),
    );
    if (await revealed()) hosts.push(host);
  }
  return hosts;
}

/** The one match that a person could use. It may be a control that shows only on hover. */
export async function theOne(locator: Locator, timeout: number): Promise<Locator> {
  let matches: Locator[] = [];
  const found = async () => {
    matches = await usableMatches(locator);
    return matches.length === 1;
  };
  if (!(await waitFor(Math.min(timeout, 1000), found)) && matches.length === 0) {
    const hosts = await hoverHosts(locator);
    if (hosts.length > 1) throw new Error(`${locator} shows on hover in ${hosts.length} places`);
    await hosts[0]?.hover({ force: true });
  }
  if (matches.length !== 1) await waitFor(timeout, found);
  if (matches.length !== 1) throw new Error(`${locator} has ${matches.length} visible matches, and one is meant`);
  return matches[0] as Locator;
}
