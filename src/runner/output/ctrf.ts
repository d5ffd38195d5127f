import type { ScenarioResult } from '../../model/results.ts';
import { packageVersion } from '../../support/package.ts';
import { rowName } from '../print/name.ts';
import { culpritOf, failureLines } from '../print/results.ts';
import type { RunReport } from './run-report.ts';

const STATUSES = { pass: 'passed', fail: 'failed', blocked: 'other', inconclusive: 'other' } as const;

function testOf(result: ScenarioResult): Record<string, unknown> {
  const start = Date.parse(result.startedAt);
  const source = culpritOf(result)?.source;
  return {
    name: rowName(result),
    status: STATUSES[result.outcome],
    rawStatus: result.outcome,
    duration: result.ms,
    start,
    stop: start + result.ms,
    filePath: result.file,
    ...(result.labels.length > 0 && { tags: result.labels }),
    ...(source && { message: result.reason, trace: failureLines(result).join('\n') }),
    ...(source?.file === result.file && { line: source.line }),
  };
}

/** A run in the Common Test Report Format. */
export function ctrfReport({ results, startedAt, ms }: RunReport): unknown {
  const tests = results.map(testOf);
  const count = (status: string): number => tests.filter((test) => test.status === status).length;
  const start = Date.parse(startedAt);
  const counts = Object.fromEntries(
    ['passed', 'failed', 'skipped', 'pending', 'other'].map((word) => [word, count(word)]),
  );
  return {
    reportFormat: 'CTRF',
    specVersion: '0.0.0',
    results: {
      tool: { name: 'proofmark', version: packageVersion() },
      summary: { tests: tests.length, ...counts, start, stop: start + ms },
      tests,
    },
  };
}
