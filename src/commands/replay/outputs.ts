import { accessSync, constants, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import * as z from 'zod';
import { ctrfReport } from '../../runner/output/ctrf.ts';
import { junitXml } from '../../runner/output/junit.ts';
import type { RunReport } from '../../runner/output/run-report.ts';
import { repairHints } from '../../runner/print/repair-hints.ts';
import { exitOf, printResults, summaryLine } from '../../runner/print/results.ts';
import { QaError } from '../../support/errors.ts';
import { writeWhole } from '../../support/files.ts';
import { stringifyJson } from '../../support/json.ts';
import type { Reply } from '../command.ts';

export const RESULTS_FILE = 'results.json';

export const outputFlags = {
  out: z.string().min(1).optional().describe(`A folder for the evidence: ${RESULTS_FILE} and pictures`),
  junit: z.string().min(1).optional().describe('Write JUnit XML to this file'),
  ctrf: z.string().min(1).optional().describe('Write a CTRF report to this file'),
};

type Outputs = Partial<Record<keyof typeof outputFlags, string>>;

/** Why nothing can be written at a path, judged by the nearest part of it that exists. */
export function obstacle(path: string, folder: boolean): string | undefined {
  try {
    const isFolder = statSync(path).isDirectory();
    if (isFolder !== folder) return `${path} is a ${isFolder ? 'folder' : 'file'}`;
  } catch {
    return path === dirname(path) ? `${path} does not exist` : obstacle(dirname(path), true);
  }
  try {
    accessSync(path, constants.W_OK);
    return undefined;
  } catch {
    return `${path} cannot be written`;
  }
}

/** Refuses before a run what would lose its results afterwards, or replace a scenario file. */
export function checkOutputs(outputs: Outputs, cwd: string): void {
  for (const flag of ['out', 'junit', 'ctrf'] as const) {
    const path = outputs[flag];
    const scenarios =
      flag !== 'out' && /\.ya?ml$|\.qa\.json$/i.test(path ?? '') && 'that is the name of a scenario file';
    const cause = path && (scenarios || obstacle(resolve(cwd, path), flag === 'out'));
    if (cause) throw new QaError('bad-call', `--${flag} ${path}: ${cause}.`, 'Give another path.');
  }
}

/** Writes the files that were asked for, and words the reply. */
export function deliver(report: RunReport, { out, junit, ctrf }: Outputs, cwd: string): Reply {
  const { results, shard, ms } = report;
  if (out) writeWhole(resolve(cwd, out, RESULTS_FILE), stringifyJson(report));
  if (junit) writeWhole(resolve(cwd, junit), junitXml(report));
  if (ctrf) writeWhole(resolve(cwd, ctrf), stringifyJson(ctrfReport(report), 2));
  const part = shard ? `Shard ${shard.index}/${shard.total}: ` : '';
  const evidence = out ? `. Evidence: ${join(out, RESULTS_FILE)}` : '';
  const summary = `${part}${summaryLine(results)} in ${(ms / 1000).toFixed(1)}s${evidence}`;
  const text = [printResults(results, out), ...repairHints(results), summary].filter(Boolean).join('\n');
  return { exit: exitOf(results), text, json: report };
}
