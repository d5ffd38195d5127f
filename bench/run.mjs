// Measures Proofmark beside its peers, and prints a Markdown table: `npm run bench -- [PART…] [--rounds N]`.
import { parseArgs } from 'node:util';
import { openBench } from './lib/bench.mjs';
import { machine, table } from './lib/table.mjs';

/** Each part exports `measure(bench)`, which gives rows of the table. */
const PARTS = {
  api: () => import('./parts/api.mjs'),
  browser: () => import('./parts/browser.mjs'),
  live: () => import('./parts/live.mjs'),
  scale: () => import('./parts/scale.mjs'),
  sessions: () => import('./parts/sessions.mjs'),
};

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { rounds: { type: 'string', default: '3' } },
});
const rounds = Number(values.rounds);
if (positionals.some((name) => !Object.hasOwn(PARTS, name)) || !(rounds >= 1)) {
  console.error(`Usage: npm run bench -- [${Object.keys(PARTS).join('|')}]… [--rounds N]`);
  process.exit(2);
}

const bench = await openBench(rounds);
const heading = await machine(bench);
const rows = [];
try {
  for (const name of positionals.length > 0 ? positionals : Object.keys(PARTS)) {
    console.error(`Measuring ${name}, ${Math.round(process.uptime())} s in…`);
    rows.push(...(await (await PARTS[name]()).measure(bench)));
  }
  process.exitCode = rows.some((row) => row.met === false) ? 1 : 0;
} finally {
  // A part that breaks does not lose what the others measured.
  console.log(`${heading}\n\n${table(rows)}`);
  await bench.close();
}
