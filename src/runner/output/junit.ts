import type { ScenarioResult } from '../../model/results.ts';
import { rowName } from '../print/name.ts';
import { failureLines } from '../print/results.ts';
import type { RunReport } from './run-report.ts';

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** XML 1.0 has no way to hold most control codes, so they are spelled out, as `\u001b`. */
const text = (raw: string): string =>
  raw
    .toWellFormed()
    .replace(/[^\P{Cc}\n\t]|[\ufffe\uffff]/gu, (code) => `\\u${code.charCodeAt(0).toString(16).padStart(4, '0')}`)
    .replace(/[&<>"]/g, (sign) => ENTITIES[sign] ?? sign);

const attributes = (values: Record<string, string | number>): string =>
  Object.entries(values)
    .map(([name, value]) => `${name}="${text(String(value)).replaceAll('\n', '&#10;')}"`)
    .join(' ');

const seconds = (ms: number): string => (ms / 1000).toFixed(3);

function counts(results: ScenarioResult[]): Record<string, number> {
  const failures = results.filter(({ outcome }) => outcome === 'fail').length;
  const errors = results.filter(({ outcome }) => outcome !== 'pass').length - failures;
  return { tests: results.length, failures, errors };
}

/** What was not settled is an error, not a skip: CI servers show a skip as green. */
function testCase(result: ScenarioResult): string[] {
  const { file, outcome, reason, ms, leftovers } = result;
  const head = `<testcase ${attributes({ name: rowName(result), classname: file, file, time: seconds(ms) })}`;
  const tag = outcome === 'fail' ? 'failure' : 'error';
  const story = text([reason, ...failureLines(result)].join('\n'));
  const left = leftovers.map((leftover) => `left behind: ${leftover}`).join('\n');
  const inside = [
    ...(outcome === 'pass' ? [] : [`<${tag} ${attributes({ type: outcome, message: reason })}>${story}</${tag}>`]),
    ...(left ? [`<system-out>${text(left)}</system-out>`] : []),
  ];
  return inside.length > 0 ? [`${head}>`, ...inside.map((line) => `  ${line}`), '</testcase>'] : [`${head}/>`];
}

/** One suite for each scenario file. */
export function junitXml({ results, startedAt, ms }: RunReport): string {
  const suites = [...new Set(results.map(({ file }) => file))].flatMap((name) => {
    const own = results.filter(({ file }) => file === name);
    const time = seconds(own.reduce((sum, result) => sum + result.ms, 0));
    return [
      `  <testsuite ${attributes({ name, ...counts(own), skipped: 0, time, timestamp: startedAt.slice(0, 19) })}>`,
      ...own.flatMap(testCase).map((line) => `    ${line}`),
      '  </testsuite>',
    ];
  });
  const top = `<testsuites ${attributes({ name: 'proofmark', ...counts(results), time: seconds(ms) })}>`;
  return ['<?xml version="1.0" encoding="UTF-8"?>', top, ...suites, '</testsuites>', ''].join('\n');
}
