import type { CheckRecord, ScenarioResult, StepResult } from '../model/results.ts';
import type { Scenario } from '../scenario/scenario.ts';
import { stringifyJson } from '../support/json.ts';
import { clip } from '../support/text.ts';
import type { Run, Wording } from './events.ts';

export interface Failure {
  result: ScenarioResult;
  step: StepResult;
  check?: CheckRecord;
  /** Equal for two runs that broke in the same way. Generated names and ids are left out. */
  place: string;
}

/** The first step that failed in a run. */
export function failureOf(run: Run): Failure | undefined {
  const result = run.results.find(({ outcome }) => outcome === 'fail');
  const step = result?.steps.find(({ outcome }) => outcome === 'fail');
  if (!result || !step) return undefined;
  const check = step.checks.find(({ held }) => !held);
  const actual = (check?.actual ?? step.reason).replace(/\b[a-z\d]{10}\b|(?<=\/)\d+/g, '*');
  return { result, step, check, place: `${stringifyJson(result.row ?? {})} ${step.phase} ${step.number}: ${actual}` };
}

/** How the tool words the finding of a failed scenario. */
export function wordingOf(scenario: Scenario, run: Run): Wording {
  const { step, check } = failureOf(run) ?? {};
  return {
    title: clip(scenario.effect ?? scenario.id, 200),
    priority: scenario.priority,
    expected: clip(check ? `${check.what}: ${check.expected}` : (step?.source.text ?? scenario.id), 250),
    actual: clip(check?.actual ?? step?.reason ?? run.reason, 250),
  };
}
