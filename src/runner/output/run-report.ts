import { createHash } from 'node:crypto';
import type { ScenarioResult } from '../../model/results.ts';
import { QaError } from '../../support/errors.ts';
import { stringifyJson } from '../../support/json.ts';
import type { Job } from '../scenario-run.ts';

export interface Shard {
  /** From 1. */
  index: number;
  total: number;
  /** Equal for shards of the same scenarios. */
  plan: string;
}

/** What `qa replay --json` prints and `results.json` holds. */
export interface RunReport {
  results: ScenarioResult[];
  startedAt: string;
  ms: number;
  shard?: Shard;
}

export function parseShard(text: string): Omit<Shard, 'plan'> {
  const [index = 0, total = 0] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= total) return { index, total };
  throw new QaError('bad-call', `--shard ${text} is not I/N with I from 1 to N.`, 'Write it like --shard 1/3.');
}

/** Deals the jobs out in turn, so that the rows of one matrix and the scenarios of one slow file are spread. */
export function takeShard(jobs: Job[], { index, total }: Omit<Shard, 'plan'>): { jobs: Job[]; shard: Shard } {
  const hash = createHash('sha256');
  for (const { scenario, row } of jobs) hash.update(stringifyJson([row, { ...scenario, matrix: undefined }]));
  const shard = { index, total, plan: hash.digest('hex').slice(0, 16) };
  return { jobs: jobs.filter((_, place) => place % total === index - 1), shard };
}

const refusal = (message: string, next: string): QaError => new QaError('bad-shards', message, next);

/** The shards of one run as that run. A missing shard is refused: its failures would be missing too. */
export function mergeShards(parts: { file: string; report: RunReport }[]): RunReport {
  const byIndex = new Map<number, RunReport>();
  const first = parts[0];
  const { plan, total = 0 } = first?.report.shard ?? {};
  for (const { file, report } of parts) {
    const { shard } = report;
    if (!shard) throw refusal(`${file} is not from a run with --shard.`, 'Give the results of the shards only.');
    if (shard.plan !== plan || shard.total !== total) {
      const next = 'Run every shard with the same files, in the same order, and the same N.';
      throw refusal(`${file} and ${first?.file} are shards of different runs.`, next);
    }
    if (byIndex.has(shard.index)) throw refusal(`${file} is shard ${shard.index} again.`, 'Give each shard once.');
    byIndex.set(shard.index, report);
  }
  const missing = Array.from({ length: total }, (_, place) => place + 1).filter((index) => !byIndex.has(index));
  if (missing.length > 0) throw refusal(`Shard ${missing.join(', ')} of ${total} is missing.`, 'Give all the shards.');

  const placed = [...byIndex].flatMap(([index, { results }]) =>
    results.map((result, turn) => ({ result, place: turn * total + index })),
  );
  const starts = parts.map(({ report }) => Date.parse(report.startedAt));
  const end = Math.max(...parts.map(({ report }) => Date.parse(report.startedAt) + report.ms));
  return {
    results: placed.sort((a, b) => a.place - b.place).map(({ result }) => result),
    startedAt: new Date(Math.min(...starts)).toISOString(),
    ms: end - Math.min(...starts),
  };
}
