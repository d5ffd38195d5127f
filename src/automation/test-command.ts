import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { Masker } from '../secrets/masker.ts';
import { EXIT, QaError } from '../support/errors.ts';
import type { Env } from '../support/paths.ts';
import { runProgram, shellWord } from '../support/run-program.ts';
import { clip, oneLine } from '../support/text.ts';
import { readTestCases, reportFiles, type TestCase } from './junit-report.ts';

const TIME_LIMIT_MS = 15 * 60_000;

export interface TestCommand {
  /** A list runs as it is, a string through the shell. `{junit}` in it stands for a fresh report path. */
  command: string | string[];
  /** Where the command writes JUnit XML by itself. */
  junit?: string;
  cwd: string;
  env: Env;
  masker: Masker;
  signal: AbortSignal;
}

export interface TestRun {
  /** Why it did not pass. */
  failure?: string;
  /** Missing when no JUnit XML was written. */
  cases?: TestCase[];
  ms: number;
}

/** The end of a program's output, masked and without colours. */
export function tailOf(output: string, masker: Masker): string {
  const lines = masker.text(stripVTControlCharacters(output)).trim().split('\n');
  return lines.slice(-25).join('\n').slice(-2000);
}

const failureLine = ({ name, message }: TestCase, masker: Masker): string =>
  `${name}: ${clip(oneLine(masker.text(stripVTControlCharacters(message))), 600)}`;

/** Runs a test command once against an application. */
export async function runTests(
  { command, junit, cwd, env, masker, signal }: TestCommand,
  baseUrl: string,
): Promise<TestRun> {
  const folder = mkdtempSync(join(tmpdir(), 'qa-junit-'));
  const fresh = join(folder, 'junit.xml');
  const place = junit === undefined ? fresh : resolve(cwd, junit);
  const filled =
    typeof command === 'string'
      ? command.replaceAll('{junit}', () => shellWord(fresh))
      : command.map((word) => word.replaceAll('{junit}', () => fresh));
  try {
    const old = reportFiles(place);
    const started = performance.now();
    const variables = { ...env, BASE_URL: baseUrl, PLAYWRIGHT_JUNIT_OUTPUT_FILE: fresh };
    const ended = await runProgram(filled, { cwd, env: variables, signal, timeoutMs: TIME_LIMIT_MS });
    const ms = Math.round(performance.now() - started);
    if (signal.aborted || ended.timedOut) {
      const cause = ended.timedOut ? 'did not end within 15 minutes' : 'was interrupted';
      throw new QaError(
        'test-stopped',
        `The test command ${cause}.`,
        'Run it again, with one test file.',
        EXIT.unsettled,
      );
    }
    const written = [...reportFiles(place)].filter(([file, time]) => old.get(file) !== time).map(([file]) => file);
    const cases = written.length > 0 ? written.flatMap(readTestCases) : undefined;
    const failed = cases?.filter(({ outcome }) => outcome === 'fail') ?? [];
    const output = tailOf(`${ended.stdout}\n${ended.stderr}`, masker);
    if (failed.length > 0)
      return {
        cases,
        ms,
        failure: tailOf(failed.map((one) => failureLine(one, masker)).join('\n'), masker),
      };
    if (cases?.every(({ outcome }) => outcome === 'skipped')) {
      return { cases, ms, failure: `${cases.length === 0 ? 'No test ran.' : 'Every test was skipped.'}\n${output}` };
    }
    return {
      cases,
      ms,
      failure: ended.exit === 0 ? undefined : `It ended with exit code ${ended.exit}.\n${output}`.trim(),
    };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
