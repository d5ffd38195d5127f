import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { race } from '../lib/bench.mjs';
import { api, browser, replayOf } from '../lib/suites.mjs';
import { count, within } from '../lib/table.mjs';

const MOST_GROWTH = 12;
const MOST_MB = 300;
const NOTE_PEAK =
  "process.on('exit', () => require('fs').writeFileSync('peak', String(process.resourceUsage().maxRSS)));";

async function tenfold(bench, name, suite, size, rounds) {
  const large = replayOf(bench, suite, size * 10);
  let peak = 0;
  const watched = async () => {
    const run = await large({ env: { NODE_OPTIONS: '--require ./peak.cjs' } });
    peak = Math.max(peak, Number(readFileSync(join(bench.dir, 'peak'), 'utf8')) / 1024);
    return run;
  };
  const times = await race({ small: replayOf(bench, suite, size), large: watched }, rounds);
  const work = `${count(size * 10)} ${name} scenarios`;
  return [
    within(work, times.large, [`${size} of them`, times.small], MOST_GROWTH),
    { work: `${work}: peak memory`, ours: `${Math.round(peak)} MB`, least: `under ${MOST_MB} MB`, met: peak < MOST_MB },
  ];
}

async function looks({ qa, rounds }) {
  const lookAt = (rows) => () => qa(['open', `/table?rows=${rows}`]).then(() => qa(['look']));
  const times = await race({ small: lookAt(500), large: lookAt(5000) }, rounds);
  await qa(['stop']);
  return within('`qa look` on 5,000 rows', times.large, ['500 rows', times.small], MOST_GROWTH);
}

export async function measure(bench) {
  bench.write('peak.cjs', NOTE_PEAK);
  return [
    ...(await tenfold(bench, 'API', api, 100, bench.rounds)),
    ...(await tenfold(bench, 'browser', browser, 20, 1)),
    await looks(bench),
  ];
}
