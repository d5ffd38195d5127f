import { availableParallelism, loadavg } from 'node:os';
import { timed } from './bench.mjs';

const COLUMNS = {
  work: 'Work',
  ours: 'Proofmark',
  against: 'Against',
  result: 'Result',
  least: 'At least',
  aim: 'Aim',
};

export const time = (ms) => (ms < 1000 ? `${ms.toFixed(ms < 100 ? 1 : 0)} ms` : `${(ms / 1000).toFixed(2)} s`);

export const count = (number) => number.toLocaleString('en-US');

/** A row for work that must be `least` times faster than a peer's. */
export function faster(work, ours, [peer, theirs], least, aim) {
  const ratio = theirs / ours;
  const words = { result: `${ratio.toFixed(2)}× faster`, least: `${least}×`, aim: `${aim}×` };
  return { work, ours: time(ours), against: `${peer}: ${time(theirs)}`, ...words, met: ratio >= least };
}

/** A row for work that may take `most` times as long as other work. */
export function within(work, ours, [peer, theirs], most, aim) {
  const ratio = ours / theirs;
  const words = { result: `${ratio.toFixed(2)}× as long`, least: most && `within ${most}×`, aim };
  return { work, ours: time(ours), against: `${peer}: ${time(theirs)}`, ...words, met: most && ratio <= most };
}

export function table(rows) {
  const line = (cells) => `| ${cells.join(' | ')} |`;
  const cells = (row) => [
    ...Object.keys(COLUMNS).map((key) => row[key] ?? ''),
    { true: 'yes', false: '**no**' }[row.met] ?? '',
  ];
  const head = [...Object.values(COLUMNS), 'Met'];
  return [head, head.map(() => '---'), ...rows.map(cells)].map(line).join('\n');
}

export async function machine({ browser, rounds }) {
  const version = (await timed([browser, '--version'])).stdout.trim();
  const load = `load ${loadavg()[0].toFixed(1)} at the start`;
  return `${availableParallelism()} cores, ${load}; Node ${process.versions.node}; ${version}; ${rounds} rounds.`;
}
