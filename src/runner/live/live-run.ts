import type { ScenarioResult, StepResult } from '../../model/results.ts';
import { ANONYMOUS } from '../../scenario/definitions.ts';
import { needsPage, savedBy } from '../../scenario/kinds.ts';
import type { Definitions, Scenario } from '../../scenario/scenario.ts';
import type { Step } from '../../scenario/step.ts';
import { scopeFor, secretsOf } from '../../scenario/variables.ts';
import { isSecretName } from '../../secrets/names.ts';
import { EXIT, QaError } from '../../support/errors.ts';
import { type Json, stringifyJson } from '../../support/json.ts';
import { pathOf } from '../address.ts';
import type { Tab } from '../browser/driver.ts';
import { wrongIdentity } from '../logins/identity.ts';
import type { RunOptions } from '../options.ts';
import { blockedReport } from '../perform.ts';
import { stops } from '../report.ts';
import { jobsOf, runJobs } from '../run.ts';
import { Stage } from '../stage.ts';
import { type Done, type KeepRequest, type Kept, keep } from './keep.ts';
import { recorded } from './recorded.ts';

/** A live step and how it went. All of it is masked. */
export interface LiveEntry {
  /** Its place in the history, from 1; 0 for a step that was not reached. */
  number: number;
  /** With a unique target for each ref, and `{{secret.NAME}}` for each known secret. */
  step: Step;
  result: StepResult;
  shown?: string;
  saved?: Record<string, Json>;
}

const REMEMBERED_REPLY = 200_000;

const isRead = (step: Step): boolean => step.kind === 'open' || (step.kind === 'api' && /^GET /i.test(step.subject));

/** A step that only asks what is at an address. */
const isProbe = (step: Step): boolean =>
  isRead(step) && !['status', 'json', 'text', 'header', 'save', 'sends'].some((option) => option in step);

/** Steps one by one, on pages that stay open between calls: one for each actor. Calls take turns. */
export class LiveRun {
  private readonly options: RunOptions;
  private readonly done: Done[] = [];
  private readonly secrets = new Map<string, string>();
  private stage: Stage;
  private turn: Promise<unknown> = Promise.resolve();

  constructor(
    options: RunOptions,
    public definitions: Definitions,
  ) {
    this.options = { ...options };
    const scope = scopeFor(definitions.vars, options.secrets);
    this.stage = new Stage({ options: this.options, actors: definitions.actors, scope, name: 'live', live: true });
  }

  get history(): LiveEntry[] {
    return this.done.map(({ entry }) => entry);
  }

  get hasPage(): boolean {
    return [...this.stage.seats.values()].some(({ tab }) => tab);
  }

  /** Who the next step runs as. */
  get actor(): string {
    return this.stage.nameFor({});
  }

  /** For what differs from call to call, such as the signal. Logins are kept. */
  configure({ logins: _, ...changes }: Partial<RunOptions>): void {
    for (const options of [this.options, this.stage.setup.options]) Object.assign(options, changes);
    this.stage.setup.scope.secrets = this.options.secrets;
  }

  /** Adds definitions. An actor that is defined anew logs in again. */
  define(more: Partial<Definitions>): void {
    const known = this.definitions;
    const merged = Object.entries(known).map(([kind, named]) => [kind, { ...named, ...Reflect.get(more, kind) }]);
    this.definitions = Object.fromEntries(merged) as Definitions;
    const { setup, seats } = this.stage;
    const told = (actor: unknown): string => stringifyJson(actor ?? {}).replace(/"line":\d+/g, '');
    for (const [name, actor] of Object.entries(more.actors ?? {})) {
      const seat = seats.get(name);
      if (!seat || told(seat.actor) === told(actor)) continue;
      seats.delete(name);
      void seat.closePage();
    }
    setup.actors = { ...setup.actors, ...this.definitions.actors };
    setup.scope.declared = { ...setup.scope.declared, ...more.vars };
    for (const [name, value] of Object.entries(more.vars ?? {})) {
      if (stringifyJson(value) !== stringifyJson(known.vars[name] ?? null)) delete setup.scope.vars[name];
    }
  }

  /**
   * Runs steps up to the first that fails or is blocked; a wrong guess at an address does not hold up the next read.
   * The actor that a step names stays for those after it.
   */
  run(steps: Step[]): Promise<LiveEntry[]> {
    return this.inTurn(async () => {
      this.options.logins.forgetUnconfirmed();
      const entries: LiveEntry[] = [];
      let stopped = false;
      for (const written of steps) {
        const { looks = [], ...source } = written.source;
        const step = { ...written, source };
        const last = entries.at(-1);
        const halted: boolean =
          stopped || (await this.stage.settleBefore(step)) || (last !== undefined && stops(last.result));
        stopped = halted && !(last?.result.outcome === 'fail' && isProbe(last.step) && isRead(step));
        const entry = stopped ? this.skipped(step) : await this.one(step, entries.length === 0);
        entries.push(entry);
        if (!stopped && looks.length > 0) await this.lookAfter(entry, looks);
      }
      await this.stage.settle();
      for (const entry of entries) {
        // An action's view of the page comes only once it is settled.
        entry.shown ??= entry.result.shown;
        entry.result.shown = undefined;
      }
      await this.forgetLostPages(entries);
      return entries;
    });
  }

  /** Runs whole scenarios, each in a fresh context. The first that stops on a page leaves that page live. */
  scenarios(scenarios: Scenario[], changes: Partial<RunOptions> = {}): Promise<ScenarioResult[]> {
    return this.inTurn(async () => {
      const { logins } = this.options;
      logins.forgetUnconfirmed();
      const stopped = new Map<ScenarioResult, Stage>();
      const adopt = (stage: Stage, result: ScenarioResult): boolean => {
        const wanted = result.outcome !== 'pass' && !result.blockedBy && stage.front?.tab !== undefined;
        if (wanted) stopped.set(result, stage);
        return wanted;
      };
      const results = await runJobs(jobsOf(scenarios), { ...this.options, ...changes, logins }, { adopt, live: true });
      const [first, ...others] = results.flatMap((result) => stopped.get(result) ?? []);
      await Promise.all(others.map((stage) => stage.close()));
      if (first) await this.moveTo(first);
      return results;
    });
  }

  look({ as, ...request }: Parameters<Tab['look']>[0] & { as?: string }): Promise<string> {
    return this.inTurn(async () => (await this.page(as)).look(request));
  }

  shot({ as, ...request }: Parameters<Tab['shot']>[0] & { as?: string }): ReturnType<Tab['shot']> {
    return this.inTurn(async () => (await this.page(as)).shot(request));
  }

  keep(request: KeepRequest): Kept {
    return keep(request, this.done, this.stage.setup, this.options.masker);
  }

  close(): Promise<void> {
    return this.stage.close();
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.turn.then(work);
    this.turn = result.catch(() => undefined);
    return result;
  }

  private async page(as = this.actor): Promise<Tab> {
    const tab = this.stage.seats.get(as)?.tab;
    const whose = as === ANONYMOUS ? '' : ` for ${as}`;
    if (!tab) throw new QaError('no-page', `No page is open${whose}.`, 'Open one: `qa open /`.');
    this.stage.setup.as = as;
    return tab;
  }

  /** Shows the page in place of the action's own short view. A target that is not there stops nothing. */
  private async lookAfter(entry: LiveEntry, targets: string[]): Promise<void> {
    await this.stage.settle();
    const views = entry.shown ? [entry.shown] : [];
    for (const target of targets) {
      const view = this.page().then((tab) => tab.look(target ? { target } : { short: true }));
      views.push(await view.catch((error: unknown) => `look: ${blockedReport(error, this.stage).reason}`));
    }
    entry.shown = views.join('\n');
  }

  private skipped(written: Step): LiveEntry {
    const step = this.record(written);
    return { number: 0, step, result: this.stage.notReached(step, 'steps', 0) };
  }

  private record(step: Step): Step {
    const { secrets, masker } = this.options;
    for (const name of [...(secrets.names ?? []).filter(isSecretName), ...secretsOf([step, this.definitions])]) {
      const value = secrets.get(name);
      if (value) this.secrets.set(name, value);
    }
    return recorded(step, this.secrets, masker);
  }

  private async one(written: Step, first: boolean): Promise<LiveEntry> {
    const { stage } = this;
    const { scope } = stage.setup;
    const number = this.done.length + 1;
    if (stage.nameFor(written) !== this.actor) await this.dropIfLoggedOut(stage.nameFor(written));
    const tab = stage.seats.get(stage.nameFor(written))?.tab;
    const url = tab?.url();
    const page = url?.startsWith('http')
      ? this.options.masker.text(pathOf(this.options.site, new URL(url)))
      : undefined;
    let step = written;
    let result: StepResult;
    try {
      if (tab && needsPage(written)) step = await tab.withoutRefs(written);
      result = await stage.step(step, 'steps', number);
    } catch (error) {
      // Once a step has run, the caller must hear of it, so a later refusal is that step's outcome.
      if (first && error instanceof QaError && error.exit === EXIT.refused) throw error;
      result = stage.resultOf(step, blockedReport(error, stage), 'steps', number);
    }
    if (stage.seats.has(stage.nameFor(step))) stage.setup.as = stage.nameFor(step);
    const safe = this.record(step);
    const { shown } = result;
    Object.assign(result, { source: safe.source, shown: undefined });
    const values = savedBy(step).flatMap((name) => (name in scope.vars ? [[name, scope.vars[name]]] : []));
    const saved = this.options.masker.json(Object.fromEntries(values)) as Record<string, Json>;
    const entry = { number, step: safe, result, shown, ...(values.length > 0 && { saved }) };
    const read = stage.lastRead && stage.lastRead.text.length <= REMEMBERED_REPLY ? stage.lastRead : undefined;
    this.done.push({ entry, read, page, uid: String(scope.vars.uid) });
    return entry;
  }

  /** Coming back to an actor whose login has ended logs it in again. */
  private async dropIfLoggedOut(name: string): Promise<void> {
    const seat = this.stage.seats.get(name);
    const whoami = seat?.actor.whoami;
    if (!seat || !whoami || needsPage(whoami)) return;
    if (!(await wrongIdentity(name, await seat.current(), this.stage))) return;
    this.stage.seats.delete(name);
    await seat.closePage();
  }

  /** The loss has been told once; the next `open` starts a new page. */
  private async forgetLostPages(entries: LiveEntry[]): Promise<void> {
    if (entries.some(({ result }) => result.blockedBy === 'browser-lost')) await this.stage.close();
  }

  /** Goes on from a scenario's pages, with its actor and its variables. */
  private async moveTo(stage: Stage): Promise<void> {
    const left = this.stage;
    const { scope, actors, options } = stage.setup;
    Object.assign(options, this.options);
    Object.assign(stage.setup, {
      name: 'live',
      live: true,
      scenario: undefined,
      as: stage.front?.name,
      actors: { ...left.setup.actors, ...actors },
      scope: {
        ...scope,
        vars: { ...left.setup.scope.vars, ...scope.vars },
        declared: { ...left.setup.scope.declared, ...scope.declared },
      },
    });
    for (const [name, seat] of left.seats) {
      if (stage.seats.has(name)) await seat.closePage();
      else stage.seats.set(name, seat);
    }
    this.stage = stage;
  }
}
