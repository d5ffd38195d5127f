import type { ScenarioResult } from '../model/results.ts';
import { rowsOf } from '../scenario/matrix.ts';
import type { Scenario } from '../scenario/scenario.ts';
import { logsOut } from './logins/identity.ts';
import type { RunOptions } from './options.ts';
import { type Company, type Job, runScenario } from './scenario-run.ts';

export const DEFAULT_WORKERS = 4;

export const jobsOf = (scenarios: Scenario[]): Job[] =>
  scenarios.flatMap((scenario) => rowsOf(scenario).map((row) => ({ scenario, row })));

/** Besides those that say so: one that watches data which is not its own, and one that ends a shared login. */
const runsAlone = (scenario: Scenario): boolean =>
  scenario.serial ??
  (scenario.unchanged.some((request) => !request.includes('{{')) ||
    (Object.keys(scenario.actors).length > 0 && logsOut(scenario)));

/** Starts jobs in their order, several at once, and gives their results in that order. */
export async function runJobs(jobs: Job[], options: RunOptions, company: Company = {}): Promise<ScenarioResult[]> {
  const results: ScenarioResult[] = [];
  const running = new Set<Promise<void>>();
  const faults: unknown[] = [];
  const start = async (job: Job, index: number): Promise<void> => {
    const result = await runScenario(job, options, company);
    results[index] = result;
    options.onResult?.(result, job.scenario);
  };
  for (const [index, job] of jobs.entries()) {
    const alone = runsAlone(job.scenario);
    while (running.size >= (alone ? 1 : (options.workers ?? DEFAULT_WORKERS))) await Promise.race(running);
    if (faults.length > 0) break;
    const run: Promise<void> = start(job, index)
      .catch((fault: unknown) => void faults.push(fault))
      .finally(() => running.delete(run));
    running.add(run);
    if (alone) await run;
  }
  await Promise.all(running);
  if (faults.length > 0) throw faults[0];
  return results;
}

/** One result for each scenario and matrix row, in file order. What the application does is an outcome, not a throw. */
export const runScenarios = (scenarios: Scenario[], options: RunOptions): Promise<ScenarioResult[]> =>
  runJobs(jobsOf(scenarios), options);
