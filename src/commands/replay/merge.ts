import { cpSync, existsSync, statSync } from 'node:fs';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import * as z from 'zod';
import { mergeShards, type RunReport } from '../../runner/output/run-report.ts';
import { QaError } from '../../support/errors.ts';
import { readText } from '../../support/files.ts';
import { parseJson } from '../../support/json.ts';
import { command } from '../command.ts';
import { checkOutputs, deliver, outputFlags, RESULTS_FILE } from './outputs.ts';

const list = z.array(z.unknown());
const pictures = z.array(z.object({ file: z.string().refine((file) => !isAbsolute(file) && !file.includes('..')) }));
const result = z.object({
  id: z.string(),
  file: z.string(),
  outcome: z.enum(['pass', 'fail', 'blocked', 'inconclusive']),
  steps: z.array(z.object({ source: z.object({}), checks: list, observations: list, pictures: pictures.optional() })),
  labels: list,
  leftovers: list,
  pictures,
});
const shard = z.object({ index: z.number().int().min(1), total: z.number().int().min(1).max(10_000) });
const shape = z.object({
  results: z.array(result),
  startedAt: z.iso.datetime(),
  ms: z.number(),
  shard: shard.optional(),
});

function readPart(given: string, cwd: string): { file: string; report: RunReport } {
  const isFolder = statSync(resolve(cwd, given), { throwIfNoEntry: false })?.isDirectory();
  const file = isFolder ? join(given, RESULTS_FILE) : given;
  const text = readText(resolve(cwd, file), file);
  try {
    const report = parseJson(text);
    shape.parse(report);
    return { file, report: report as unknown as RunReport };
  } catch {
    const next = 'Give the --out folder of each shard, or what its --json printed.';
    throw new QaError('bad-shards', `${file} does not hold the whole results of \`qa replay\`.`, next);
  }
}

function copyPictures(report: RunReport, from: string, to: string): void {
  const all = report.results.flatMap((each) => [
    ...each.pictures,
    ...each.steps.flatMap((step) => step.pictures ?? []),
  ]);
  for (const { file } of all) if (from !== to && existsSync(join(from, file))) cpSync(join(from, file), join(to, file));
}

export default command({
  name: 'merge',
  description: 'Joins the shards of a replay into one result',
  help: 'It prints and exits as one whole `qa replay` would. A missing shard is refused.',
  effect: 'local',
  positionals: ['shards'],
  input: z.object({
    shards: z.array(z.string()).min(1).describe('The --out folder of each shard, or the file of its --json'),
    ...outputFlags,
  }),
  async run(input, { cwd }) {
    const parts = input.shards.map((given) => readPart(given, cwd));
    const merged = mergeShards(parts);
    checkOutputs(input, cwd);
    const { out } = input;
    if (out) for (const { file, report } of parts) copyPictures(report, dirname(resolve(cwd, file)), resolve(cwd, out));
    return deliver(merged, input, cwd);
  },
});
