import { join } from 'node:path';
import type { Outcome, ScenarioResult, StepResult } from '../../model/results.ts';
import { EXIT, type ExitCode } from '../../support/errors.ts';
import { clip, oneLine, plural } from '../../support/text.ts';
import { decisive } from '../report.ts';
import { explanation, indented } from './explain.ts';
import { rowName } from './name.ts';

const MOST_LEFTOVERS = 3;
const MOST_OBSERVATIONS = 10;

export const OUTCOME_WORDS: Record<Outcome, string> = {
  pass: 'pass',
  fail: 'FAIL',
  blocked: 'BLOCKED',
  inconclusive: 'INCONCLUSIVE',
};

export function exitOf(results: { outcome: string }[]): ExitCode {
  if (results.some(({ outcome }) => outcome === 'fail')) return EXIT.failed;
  return results.every(({ outcome }) => outcome === 'pass') ? EXIT.done : EXIT.unsettled;
}

/** Such as `7 passed, 1 failed`. */
export function summaryLine(results: { outcome: Outcome }[]): string {
  const words: Record<Outcome, string> = {
    pass: 'passed',
    fail: 'failed',
    blocked: 'blocked',
    inconclusive: 'inconclusive',
  };
  const counts = Object.entries(words).map(([outcome, word]): [number, string] => [
    results.filter((result) => result.outcome === outcome).length,
    word,
  ]);
  return counts.flatMap(([count, word]) => (count > 0 ? [`${count} ${word}`] : [])).join(', ') || 'nothing ran';
}

/** The step that gave a scenario its outcome. */
export function culpritOf({ steps, outcome }: ScenarioResult): StepResult | undefined {
  if (outcome === 'pass') return undefined;
  return steps.find((step) => step.kind === 'whoami') ?? decisive(steps.filter((step) => step.phase !== 'cleanup'));
}

/** The source line of that step, and what explains it. */
export function failureLines(result: ScenarioResult): string[] {
  const step = culpritOf(result);
  if (!step) return [];
  const { file, line, text } = step.source;
  const [sent] = step.kind === 'api' && text.includes('{{') ? step.requests : [];
  const escaped = sent?.path.includes('%') ? [`sent as ${clip(sent.path, 200)}`] : [];
  return [...(step.phase === 'login' ? [] : [`${file}:${line}  ${clip(text, 200)}`]), ...escaped, ...explanation(step)];
}

/** Each thing that was seen on the way, once. */
function observationLines(results: ScenarioResult[]): string[] {
  const seen = new Map<string, { line: string; count: number; ids: Set<string> }>();
  for (const result of results) {
    const culprit = culpritOf(result);
    for (const step of result.steps) {
      for (const { kind, text } of step.observations) {
        // A passing message is evidence, not news; and the step that failed has told of its own 5xx.
        if (kind === 'alert' || (kind === 'server-error' && step === culprit)) continue;
        const line = `${kind}: ${clip(oneLine(text), 200)}`;
        // Timings and ids differ from run to run; a status, at the end of a line, does not.
        const shape = line.replace(/\d+(?!\d*$)/g, '0');
        const entry = seen.get(shape) ?? { line, count: 0, ids: new Set<string>() };
        seen.set(shape, { ...entry, count: entry.count + 1, ids: entry.ids.add(result.id) });
      }
    }
  }
  const lines = [...seen.values()].map(({ line, count, ids }) => {
    const where = ids.size > 1 ? plural(ids.size, 'scenario') : [...ids][0];
    return `${line} (${count > 1 ? `${count}× in ` : ''}${where})`;
  });
  const more = lines.length - MOST_OBSERVATIONS;
  return more > 0 ? [...lines.slice(0, MOST_OBSERVATIONS), `${more} more in --json`] : lines;
}

function leftoverLines(results: ScenarioResult[]): string[] {
  const owners = new Map(results.flatMap(({ id, leftovers }) => leftovers.map((leftover) => [leftover, id] as const)));
  const lines = [...owners].slice(0, MOST_LEFTOVERS).map(([leftover, id]) => `${id} left behind: ${leftover}`);
  return owners.size > lines.length ? [...lines, `${owners.size - lines.length} more left behind, in --json`] : lines;
}

/** One line for each result, and under one that did not pass what explains it. `evidence` is where its pictures are. */
export function printResults(results: ScenarioResult[], evidence?: string): string {
  const told = new Map<string, string>();
  const lines = results.flatMap((result) => {
    const name = rowName(result);
    const labels = result.labels.length > 0 ? ` (${result.labels.join(', ')})` : '';
    const head = `${OUTCOME_WORDS[result.outcome]} ${name}${labels}`;
    if (result.outcome === 'pass') return [head];

    const body = failureLines(result);
    const story = result.blockedBy
      ? result.reason.replace(/^[^:]*step \d+: /, '')
      : [result.reason, ...body].join('\n');
    const first = told.get(story);
    if (first) return [`${head}: same as ${first}`];
    told.set(story, name);
    const picture = evidence && result.pictures.at(-1);
    const shown = [...body, ...(picture ? [`picture: ${join(evidence, picture.file)}`] : [])];
    return [`${head}: ${result.reason}`, ...shown.map(indented)];
  });
  const observations = observationLines(results);
  return [
    ...lines,
    ...leftoverLines(results),
    ...(observations.length > 0 ? ['Also seen:', ...observations.map(indented)] : []),
  ].join('\n');
}
