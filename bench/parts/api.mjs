import { race } from '../lib/bench.mjs';
import { playwrightTest } from '../lib/peers.mjs';
import { api, replayOf } from '../lib/suites.mjs';
import { faster } from '../lib/table.mjs';

export async function measure(bench) {
  const contenders = { ours: replayOf(bench, api, 100), theirs: playwrightTest(bench, 'api.spec.mjs', api.spec(100)) };
  const { ours, theirs } = await race(contenders, bench.rounds);
  return [faster('100 API scenarios of 5 requests', ours, ['Playwright Test', theirs], 4, 8)];
}
