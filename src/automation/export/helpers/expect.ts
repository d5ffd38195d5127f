import { expect as baseExpect, type Locator } from '@playwright/test';
import { replyFits } from '../../../scenario/html-text.ts';
import { describeMatcher, holds, type Reading } from '../../../scenario/matcher.ts';
import type { Json } from '../../../support/json.ts';
import { type Appearance, unmetAppearance } from './appearance.ts';
import type { Reply } from './reply.ts';
import { textOf } from './values.ts';

export const expect = baseExpect.extend({
  toHaveStatus({ status, text }: Reply, wanted?: number | number[]) {
    const pass = wanted === undefined ? status >= 200 && status < 300 : [wanted].flat().includes(status);
    return { pass, message: () => `Expected status ${wanted ?? '2xx'}, got ${status}: ${text.slice(0, 300)}` };
  },

  /** Takes words such as `{ contains }` or `{ gt }`. A literal is equal JSON, the `whole` of a text, or a `part`. */
  toFit(actual: Json | undefined, matcher: Json, reading: Reading = 'json') {
    const message = () => `Expected ${describeMatcher(matcher)}, got ${textOf(actual).slice(0, 1000)}`;
    return { pass: holds(matcher, actual, reading), message };
  },

  /** Words count in the source of an HTML page or in its text; markup only in the source. */
  toSay({ text, headers }: Reply, matcher: Json) {
    const message = () => `Expected ${describeMatcher(matcher)}, got ${text.slice(0, 1000)}`;
    return { pass: replyFits(matcher, text, headers['content-type']), message };
  },

  /** Waits until a person could see this, and the last action can no longer take it back. */
  async toShow(locator: Locator, wanted: Appearance = {}) {
    const problem = await unmetAppearance(locator, wanted);
    return { pass: !problem, message: () => `${locator}: ${problem ?? 'it shows'}` };
  },
});
