import type { StepReport, StepResult } from '../model/results.ts';
import { ANONYMOUS } from '../scenario/definitions.ts';
import { isAction, needsPage, userNamesOf } from '../scenario/kinds.ts';
import type { Actor, BrowserSettings, Scenario } from '../scenario/scenario.ts';
import type { Step } from '../scenario/step.ts';
import { fillText, type Scope } from '../scenario/variables.ts';
import type { Tab } from './browser/driver.ts';
import type { RunOptions } from './options.ts';
import { perform } from './perform.ts';
import { quirkHeaders, withoutNoise } from './quirks.ts';
import { amend, emptyReport, stops } from './report.ts';
import { type Login, Seat } from './seat.ts';
import type { Content } from './steps/content.ts';
import { newTrace, traceHeaders } from './trace.ts';

export interface StageSetup {
  options: RunOptions;
  actors: Record<string, Actor>;
  scope: Scope;
  /** Starts the name of each file that it stores. */
  name: string;
  /** Who a step runs as unless it says otherwise. */
  as?: string;
  settings?: BrowserSettings;
  timeout?: string;
  scenario?: Scenario;
  live?: boolean;
  visible?: boolean;
  /** The actors whose logins are under way. */
  loggingIn?: string[];
}

/** Where steps run: variables, a seat for each actor, and the one action that is not yet settled. */
export class Stage {
  readonly trace = newTrace();
  readonly seats = new Map<string, Seat>();
  /** The seat whose page was used last. */
  front?: Seat;
  /** What the last step read, unmasked, if it was an `api` or a `run`. */
  lastRead?: Content;
  private open?: { tab: Tab; result: StepResult };

  constructor(readonly setup: StageSetup) {
    for (const name of userNamesOf(setup.actors)) setup.options.masker.expose(name);
  }

  /** Runs steps in order, and settles the last action. Those after a stop are not reached. */
  async run(steps: Step[], phase: StepResult['phase'], first = 1): Promise<StepResult[]> {
    const results: StepResult[] = [];
    let stopped = false;
    for (const step of steps) {
      stopped ||= await this.settleBefore(step);
      const number = first + results.length;
      const result = stopped ? this.notReached(step, phase, number) : await this.step(step, phase, number);
      results.push(result);
      stopped ||= stops(result);
    }
    await this.settle();
    return results;
  }

  /** Settles the last action unless this step is a check of its page. True when that action turned out to stop. */
  async settleBefore(step: Step): Promise<boolean> {
    const { open } = this;
    if (!open || (needsPage(step) && !isAction(step) && this.nameFor(step) === open.result.as)) return false;
    await this.settle(isAction(step) && this.nameFor(step) === open.result.as ? step : undefined);
    return stops(open.result);
  }

  /** Runs one step. An action stays open: its result may change until `settle`. */
  async step(step: Step, phase: StepResult['phase'], number: number): Promise<StepResult> {
    const started = Date.now();
    this.lastRead = undefined;
    const report = await perform(step, this, `${this.setup.name}-${phase}-${number}`);
    report.observations = withoutNoise(report.observations, this.setup.options.quirks);
    const result = { ...this.resultOf(step, report, phase, number), ms: Date.now() - started };
    const tab = this.seats.get(this.nameFor(step))?.tab;
    if (tab && needsPage(step) && isAction(step)) this.open = { tab, result };
    return result;
  }

  async settle(next?: Step): Promise<void> {
    const { open } = this;
    this.open = undefined;
    if (!open) return;
    const started = Date.now();
    const late = await open.tab.settle(next);
    open.result.ms += Date.now() - started;
    if (!late) return;
    amend(open.result, { ...late, observations: withoutNoise(late.observations, this.setup.options.quirks) });
  }

  notReached(step: Step, phase: StepResult['phase'], number: number): StepResult {
    return { ...this.resultOf(step, emptyReport(), phase, number), outcome: 'not-reached' };
  }

  resultOf(step: Step, report: StepReport, phase: StepResult['phase'], number: number): StepResult {
    const source = { ...step.source, text: this.setup.options.masker.text(step.source.text) };
    return { phase, number, kind: step.kind, source, as: this.nameFor(step), ...report, ms: 0 };
  }

  nameFor(step: { as?: string }): string {
    return step.as ?? this.setup.as ?? ANONYMOUS;
  }

  /** An actor's seat. The first use logs in, and throws `Blocked` where that fails. */
  async seat(name: string): Promise<Seat> {
    return this.seats.get(name) ?? this.sit(name, await this.setup.options.logins.of(name, this));
  }

  sit(name: string, login: Login): Seat {
    const seat = new Seat(name, this.setup.actors[name] ?? {}, login);
    this.seats.set(name, seat);
    return seat;
  }

  /** What each request of this seat carries besides its cookies. */
  headersFor(seat: Seat, via: 'api' | 'page'): Record<string, string> {
    const { options, scope, loggingIn } = this.setup;
    const fromQuirks = Object.entries(quirkHeaders(options.quirks)).map(([name, text]) => [
      name,
      fillText(text, scope),
    ]);
    // A page that has no other way to be this actor uses its headers too.
    const own = via === 'api' || !(seat.actor.login || seat.actor.handover);
    const credentials = own && seat.credentials(scope, options.masker, loggingIn?.at(-1) === seat.name);
    return { ...Object.fromEntries(fromQuirks), ...credentials };
  }

  async tab(seat: Seat): Promise<Tab> {
    const { options, settings = {}, visible } = this.setup;
    seat.tab ??= await options.browser.open({
      run: options,
      settings,
      login: { ...seat.login.state, cookies: seat.jar.cookies },
      headers: { ...traceHeaders(this.trace), ...this.headersFor(seat, 'page') },
      isolated: Boolean(seat.actor.login || seat.actor.basic || seat.actor.headers),
      visible,
    });
    this.front = seat;
    return seat.tab;
  }

  /** Runs `use` on a stage of its own, which disturbs none of these pages. */
  async aside<T>(changes: Partial<StageSetup>, use: (stage: Stage) => Promise<T>): Promise<T> {
    const scope = { ...this.setup.scope, vars: { ...this.setup.scope.vars } };
    const stage = new Stage({ ...this.setup, scope, live: false, ...changes });
    try {
      return await use(stage);
    } finally {
      await stage.close();
    }
  }

  async close(): Promise<void> {
    await Promise.all([...this.seats.values()].map((seat) => seat.closePage()));
  }
}
