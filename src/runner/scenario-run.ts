import { type Picture, ranOnPage, type ScenarioResult, type StepResult } from '../model/results.ts';
import { inRow, type Row } from '../scenario/matrix.ts';
import type { Scenario } from '../scenario/scenario.ts';
import { scopeFor } from '../scenario/variables.ts';
import type { Masker } from '../secrets/masker.ts';
import { digest } from '../support/digest.ts';
import { stringifyJson } from '../support/json.ts';
import type { RunOptions } from './options.ts';
import { didSomething, endingOf, Performance } from './performance.ts';
import { decisive } from './report.ts';
import { Stage } from './stage.ts';
import { serverLines } from './steps/logs.ts';

/** One run of a scenario: itself, or one row of its matrix. */
export interface Job {
  scenario: Scenario;
  row?: Row;
}

export interface Company {
  /** Is offered the stage of each scenario that has ended. On `true` it keeps the pages, and must close them. */
  adopt?: (stage: Stage, result: ScenarioResult) => boolean;
  /** Opens pages that can go on live. */
  live?: boolean;
}

function fileName({ scenario, row }: Job): string {
  const mark = digest(stringifyJson([scenario.source.file, scenario.id, row]), 6);
  return `${scenario.id.replace(/[^\w-]+/g, '_').slice(0, 50)}-${mark}`;
}

/** Not by key: the rows of a matrix of passwords to try must stay apart. */
const maskedRow = (row: Row, masker: Masker): Row =>
  Object.fromEntries(Object.entries(row).map(([name, value]) => [name, masker.json(value)]));

async function picturesOf(stage: Stage, culprit: StepResult | undefined): Promise<Picture[]> {
  const { options, name } = stage.setup;
  const tab = stage.front?.tab;
  if (!tab || !options.evidence || options.signal?.aborted || (!culprit && options.pictures !== 'always')) return [];
  const failedOnPage = culprit?.outcome === 'fail' && ranOnPage(culprit);
  const closeUp = failedOnPage ? await tab.picture('close-up', `${name}-close-up`) : undefined;
  return [await tab.picture('page', name), closeUp].filter((picture) => picture !== undefined);
}

export async function runScenario(job: Job, shared: RunOptions, company: Company): Promise<ScenarioResult> {
  const scenario = inRow(job.scenario, job.row);
  const { id, source, actors, as, timeout, viewport, timezone, locale, theme, motion } = scenario;
  // A copy, since cleanup takes the signal out of it.
  const options = { ...shared };
  const scope = scopeFor(scenario.vars, options.secrets, new Date(), timezone);
  const settings = { viewport, timezone, locale, theme, motion };
  const { live } = company;
  const stage = new Stage({ options, actors, scope, name: fileName(job), as, settings, timeout, scenario, live });
  const performance = new Performance(scenario, stage);
  let adopted = false;
  try {
    await performance.prepare();
    await performance.test();
    const stopped = decisive(performance.steps);
    const pictures = await picturesOf(stage, stopped);
    if (stopped && didSomething(stopped)) stopped.logs ??= await serverLines(options, stage.trace);
    const ending = endingOf((await performance.confirmIdentities()) ?? stopped);
    const leftovers = await performance.cleanUp();
    const { steps } = performance;
    const result: ScenarioResult = {
      id,
      file: source.file,
      ...(job.row && { row: maskedRow(job.row, options.masker) }),
      ...ending,
      steps,
      labels: [...new Set(steps.flatMap((step) => (step.phase === 'cleanup' ? [] : (step.labels ?? []))))],
      leftovers,
      pictures,
      traceId: stage.trace.traceId,
      startedAt: stage.trace.since.toISOString(),
      ms: Date.now() - stage.trace.since.getTime(),
    };
    adopted = company.adopt?.(stage, result) ?? false;
    return result;
  } finally {
    if (!adopted) await stage.close();
  }
}
