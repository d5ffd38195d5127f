import { createHash } from 'node:crypto';
import type { Picture, ScenarioResult, StepResult } from '../model/results.ts';
import { needsPage } from '../scenario/kinds.ts';
import { inRow } from '../scenario/matrix.ts';
import type { Scenario } from '../scenario/scenario.ts';
import type { Step } from '../scenario/step.ts';
import { scopeFor, secretsOf } from '../scenario/variables.ts';
import { type Json, stringifyJson } from '../support/json.ts';
import { clip } from '../support/text.ts';
import { cleanUp, type Ran } from './cleanup.ts';
import { loginReport, logsOut, wrongIdentity } from './logins/identity.ts';
import type { RunOptions } from './options.ts';
import { blockedReport } from './perform.ts';
import { blocked, decisive } from './report.ts';
import { Stage } from './stage.ts';
import { serverLines } from './steps/logs.ts';
import { Unchanged } from './steps/unchanged.ts';

const REASON_LIMIT = 300;

/** One run of a scenario: itself, or one row of its matrix. */
export interface Job {
  scenario: Scenario;
  row?: Record<string, Json>;
}

export interface Company {
  /** Is offered the stage of each scenario that has ended. On `true` it keeps the pages, and must close them. */
  adopt?: (stage: Stage, result: ScenarioResult) => boolean;
  /** Opens pages that can go on live. */
  live?: boolean;
}

type Ending = Pick<ScenarioResult, 'outcome' | 'reason' | 'blockedBy'>;

function fileName({ scenario, row }: Job): string {
  const mark = createHash('sha256').update(stringifyJson([scenario.source.file, scenario.id, row])).digest('hex');
  return `${scenario.id.replace(/[^\w-]+/g, '_').slice(0, 50)}-${mark.slice(0, 6)}`;
}

function endingOf(step: StepResult | undefined): Ending {
  if (!step || step.outcome === 'not-reached') return { outcome: 'pass', reason: '' };
  const { phase, number, reason, blockedBy } = step;
  const places = { login: '', setup: `set-up step ${number}: `, given: `given step ${number}: `, cleanup: '' };
  const place = step.kind === 'unchanged' ? 'unchanged: ' : phase === 'steps' ? `step ${number}: ` : places[phase];
  const outcome = phase === 'steps' ? step.outcome : 'blocked';
  return { outcome, reason: clip(`${place}${reason}`, REASON_LIMIT), ...(outcome === 'blocked' && { blockedBy }) };
}

/** The phases of one run, in the order in which they are called. */
class Performance {
  readonly steps: StepResult[] = [];
  private readonly ran: Ran[] = [];
  private readonly undo: Step[] = [];

  constructor(
    private readonly scenario: Scenario,
    private readonly stage: Stage,
  ) {}

  private get going(): boolean {
    return !decisive(this.steps);
  }

  private nextNumber(phase: StepResult['phase']): number {
    return this.steps.filter((step) => step.phase === phase).length + 1;
  }

  private async phase(steps: Step[], phase: StepResult['phase']): Promise<void> {
    const first = this.nextNumber(phase);
    const results = this.going
      ? await this.stage.run(steps, phase, first)
      : steps.map((step, index) => this.stage.notReached(step, phase, first + index));
    this.steps.push(...results);
    this.ran.push(...steps.map((step, index): Ran => [step, results[index] as StepResult]));
  }

  /** Records what blocks the scenario as a whole, at the scenario's own line. */
  private block(kind: string, report: ReturnType<typeof blocked>): StepResult {
    const source = { ...this.scenario.source, text: `id: ${this.scenario.id}` };
    const result: StepResult = { phase: 'login', number: 1, kind, source, ...report, ms: 0 };
    this.steps.push(result);
    return result;
  }

  async prepare(): Promise<void> {
    const { scenario, stage } = this;
    const { options } = stage.setup;
    const unset = secretsOf(scenario).filter((name) => options.secrets.get(name) === undefined);
    if (options.signal?.aborted) this.block('start', blocked('interrupted before it began'));
    else if (unset.length > 0) this.block('secret', blocked(`the secret ${unset.join(', ')} is not set`, 'secret'));
    try {
      // A fixture may be what makes the actor's account.
      if (this.going && scenario.fixtures.length + scenario.given.length === 0) {
        await stage.seat(stage.nameFor(scenario.steps[0] ?? {}));
      }
    } catch (error) {
      this.block('login', blockedReport(error, stage));
    }
    for (const fixture of scenario.fixtures) {
      const before = this.steps.length;
      await this.phase(fixture.setup, 'setup');
      if (this.going || this.steps.slice(before).some(didSomething)) this.undo.unshift(...fixture.teardown);
    }
    await this.phase(scenario.given, 'given');
  }

  async test(): Promise<void> {
    const { scenario, stage } = this;
    const watched = scenario.unchanged.map((request) => new Unchanged(request, scenario.source, stage));
    for (const each of watched) if (this.going) this.steps.push(await each.note(this.nextNumber('given')));
    await this.phase(scenario.steps, 'steps');
    for (const each of watched) {
      const outcome = endingOf(decisive(this.steps)).outcome;
      if (outcome === 'pass' || outcome === 'inconclusive') this.steps.push(await each.compare(this.nextNumber('steps')));
    }
  }

  /** What was seen under a login that ended on the way was seen as somebody else, and counts for nothing. */
  async confirmIdentities(): Promise<StepResult | undefined> {
    const { stage } = this;
    const leaves = logsOut(this.scenario);
    for (const [name, seat] of stage.seats) {
      if (leaves) stage.setup.options.logins.forget(name);
      if (leaves || !seat.actor.whoami || stage.setup.options.signal?.aborted) continue;
      const wrong = await wrongIdentity(name, await seat.current().catch(() => seat.login), stage);
      if (!wrong) continue;
      stage.setup.options.logins.forget(name);
      // An application that a failing step brought down says nothing about who was logged in.
      if (wrong.blockedBy && !this.going) continue;
      return this.block('whoami', loginReport(`whoami no longer confirms ${name} after the steps`, wrong));
    }
    return undefined;
  }

  /** Gives what may be left behind. */
  async cleanUp(): Promise<string[]> {
    const began = this.steps.some((step) => step.phase !== 'setup' && step.phase !== 'login' && didSomething(step));
    const steps = [...(began ? this.scenario.cleanup : []), ...this.undo];
    this.stage.setup.options.signal = undefined;
    const cleaned = await cleanUp(steps, this.ran, this.stage);
    this.steps.push(...cleaned.steps);
    return cleaned.leftovers;
  }
}

/** False for a step that was stopped before it could touch the application. */
const didSomething = (step: StepResult): boolean =>
  step.outcome !== 'not-reached' && !(step.outcome === 'blocked' && step.blockedBy && step.blockedBy !== 'browser-lost');

async function picturesOf(stage: Stage, culprit: StepResult | undefined, scenario: Scenario): Promise<Picture[]> {
  const { options, name } = stage.setup;
  const tab = stage.front?.tab;
  if (!tab || !options.evidence || options.signal?.aborted || (!culprit && options.pictures !== 'always')) return [];
  const onPage = scenario.steps.some((step) => step.kind === culprit?.kind && needsPage(step));
  const closeUp = onPage && culprit?.outcome === 'fail' ? await tab.picture('close-up', `${name}-close-up`) : undefined;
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
    const pictures = await picturesOf(stage, stopped, scenario);
    if (stopped && didSomething(stopped)) stopped.logs ??= await serverLines(options, stage.trace);
    const ending = endingOf((await performance.confirmIdentities()) ?? stopped);
    const leftovers = await performance.cleanUp();
    const { steps } = performance;
    const result: ScenarioResult = {
      id,
      file: source.file,
      ...(job.row && { row: options.masker.json(job.row) as Record<string, Json> }),
      ...ending,
      steps,
      labels: [...new Set(steps.flatMap((step) => step.labels ?? []))],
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
