import type { ScenarioResult } from '../../model/results.ts';
import { shellWord } from '../../support/run-program.ts';
import { culpritOf } from './results.ts';

/** For each blocked target that has candidates, the command that accepts the nearest. */
export function repairHints(results: ScenarioResult[]): string[] {
  const hints = results.flatMap((result) => {
    const step = culpritOf(result);
    const [nearest] = step?.outcome === 'blocked' ? (step.candidates ?? []) : [];
    if (!step || !nearest) return [];
    return [`  qa repair ${shellWord(`${step.source.file}:${step.source.line}`)} ${shellWord(nearest)}`];
  });
  return hints.length > 0 ? ['If a candidate is the same control, accept it:', ...new Set(hints)] : [];
}
