import { race } from '../lib/bench.mjs';
import { playwrightTest } from '../lib/peers.mjs';
import { browser, replayOf } from '../lib/suites.mjs';
import { faster } from '../lib/table.mjs';

export async function measure(bench) {
  const spec = playwrightTest(bench, 'browser.spec.mjs', browser.spec(20));
  const { ours, theirs } = await race({ ours: replayOf(bench, browser, 20), theirs: spec }, bench.rounds);
  return [faster('20 browser scenarios of 10 steps', ours, ['Playwright Test', theirs], 1.1, 1.4)];
}
