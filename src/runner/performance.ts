import type { ScenarioResult, StepReport, StepResult } from '../model/results.ts';
import type { Scenario } from '../scenario/scenario.ts';
import type { Step } from '../scenario/step.ts';
import { secretsOf } from '../scenario/variables.ts';
import { clip } from '../support/text.ts';
import { cleanUp, type Ran } from './cleanup.ts';
import { loginReport, logsOut, wrongIdentity } from './logins/identity.ts';
import { blockedReport } from './perform.ts';
import { blocked, decisive } from './report.ts';
import type { Stage } from './stage.ts';
import { Unchanged } from './steps/unchanged.ts';

const REASON_LIMIT = 300;

type Ending = Pick<ScenarioResult, 'outcome' | 'reason' | 'blockedBy'>;

/** A scenario's outcome, from the step that settles it. Before the steps themselves, whatever goes wrong blocks. */
export function endingOf(step: StepResult | undefined): Ending {
  if (!step || step.outcome === 'not-reached') return { outcome: 'pass', reason: '' };
  const { phase, number, reason, blockedBy } = step;
  const places = { login: '', setup: `set-up step ${number}: `, given: `given step ${number}: `, cleanup: '' };
  const place = step.kind === 'unchanged' ? 'unchanged: ' : phase === 'steps' ? `step ${number}: ` : places[phase];
  const outcome = phase === 'steps' ? step.outcome : 'blocked';
  return { outcome, reason: clip(`${place}${reason}`, REASON_LIMIT), ...(outcome === 'blocked' && { blockedBy }) };
}

/** The phases of one run, in the order in which they are called. */
export class Performance {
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
  private block(kind: string, report: StepReport): StepResult {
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
      if (outcome === 'pass' || outcome === 'inconclusive')
        this.steps.push(await each.compare(this.nextNumber('steps')));
    }
  }

  /** What was seen under a login that ended on the way was seen as somebody else, and counts for nothing. */
  async confirmIdentities(): Promise<StepResult | undefined> {
    const { stage } = this;
    const leaves = logsOut(this.scenario);
    for (const [name, seat] of stage.seats) {
      if (leaves) stage.setup.options.logins.forget(name);
      if (leaves || !seat.actor.whoami || stage.setup.options.signal?.aborted) continue;
      const wrong = await wrongIdentity(name, await seat.current(), stage);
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
    const began = this.steps.some((step) => step.phase !== 'login' && didSomething(step));
    const steps = [...(began ? this.scenario.cleanup : []), ...this.undo];
    this.stage.setup.options.signal = undefined;
    const cleaned = await cleanUp(steps, this.ran, this.stage);
    this.steps.push(...cleaned.steps);
    return cleaned.leftovers;
  }
}

/** False for a step that was stopped before it could touch the application. */
export const didSomething = (step: StepResult): boolean =>
  step.outcome !== 'not-reached' &&
  !(step.outcome === 'blocked' && step.blockedBy && step.blockedBy !== 'browser-lost');
