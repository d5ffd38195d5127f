import { ANONYMOUS } from '../../scenario/definitions.ts';
import { needsPage, savedBy, stepsOfActor } from '../../scenario/kinds.ts';
import type { Actor, Scenario } from '../../scenario/scenario.ts';
import type { Step } from '../../scenario/step.ts';
import { QaError } from '../../support/errors.ts';
import { apiCode, programCode } from './api-steps.ts';
import { block, call, camelCase, type Entries, keyOf, object, string, usedIn } from './code.ts';
import { pageCode } from './page-steps.ts';
import type { SpecParts } from './spec-parts.ts';
import type { StepContext } from './step-context.ts';
import { Unexportable, Values } from './values.ts';

/** Where a list of steps stands in the spec. */
export interface Place {
  /** Who acts unless a step says otherwise. */
  as: string;
  /** The variables of actors who are signed in by now. Writing a step adds to it. */
  signedIn: Set<string>;
  /** The local names in use. */
  locals: Set<string>;
  /** Inside an actor's own definition: their login, or their `whoami`. */
  own?: 'login' | 'whoami';
}

/** Stands for an actor's name while their definition is written, since the name depends on the definition. */
const SELF = '\uF8F1';

/** Writes the steps of one scenario, and defines the actors that they need. */
export class Cast {
  /** Values that the steps written so far have saved, and those of a matrix row. */
  readonly saved = new Set<string>();
  private readonly names = new Map<string, string>();

  constructor(
    private readonly scenario: Scenario,
    private readonly parts: SpecParts,
    /** The actors who use a page anywhere in the spec. */
    private readonly browsing: Set<string>,
    /** Code for the time zone. */
    private readonly timezone?: string,
  ) {}

  valuesFor(name: string, own = false): Values {
    const fromLogin = this.scenario.actors[name]?.login?.flatMap(savedBy) ?? [];
    const holderOf = (variable: string): string | undefined => {
      const inLogin = fromLogin.includes(variable) ? `${this.variableOf(name)}.saved` : undefined;
      const inData = this.saved.has(variable) ? 'data' : undefined;
      return own ? (inLogin ?? inData) : (inData ?? inLogin);
    };
    return new Values({ declared: this.scenario.vars, holderOf, timezone: this.timezone });
  }

  /** An actor's variable. The first use defines it as a Playwright fixture. */
  variableOf(name: string): string {
    const known = this.names.get(name);
    if (known) return known;
    const self = `${SELF}${camelCase(name)}${SELF}`;
    this.names.set(name, self);
    const actor = this.scenario.actors[name] ?? {};
    const type = this.browsing.has(name) ? 'User' : 'Client';
    const made = call(`new ${type}`, type === 'User' ? ['run', 'browser'] : ['run'], this.identity(name, actor));
    const needs = usedIn(made.replaceAll(self, 'self'), ['run', 'data', 'browser', ...this.parts.actors.keys()]);
    const definition = `async ({ ${needs.join(', ')} }, use) => ${block([`const actor = ${made};`, 'await use(actor);'])}`;
    const named = (variable: string): string => definition.replaceAll(self, variable);
    const variable = this.parts.nameFor(camelCase(name), (one) => this.parts.actors.get(one)?.code === named(one));
    this.parts.actors.set(variable, { type, code: named(variable) });
    this.names.set(name, variable);
    return variable;
  }

  private identity(name: string, actor: Actor): Entries {
    const self = this.variableOf(name);
    if (actor.handover)
      this.parts.refusals.push({ source: this.scenario.source, reason: `handover: ${name} logs in by hand` });
    const values = this.valuesFor(name, true);
    const headers: Entries = [
      [
        'authorization',
        actor.basic &&
          `() => ${call(
            'basicAuth',
            actor.basic.map((part) => values.text(part)),
          )}`,
      ],
      ...Object.entries(actor.headers ?? {}).map(([header, value]): Entries[number] => [
        keyOf(header.toLowerCase()),
        `() => ${values.text(value)}`,
      ]),
    ];
    const sent = object([...new Map(headers)]);
    const lines = (steps: Step[], own: Place['own']): string[] =>
      this.lines(steps, { as: name, signedIn: new Set([self]), locals: new Set(), own });
    const { login, whoami } = actor;
    const asked = whoami && lines([whoami], 'whoami');
    const inTab = whoami &&
      asked &&
      needsPage(whoami) && [`await ${self}.inOtherTab(undefined, async () => ${block(asked)});`];
    return [
      ['headers', sent !== '{}' && `(${sent.includes(self) ? self : ''}) => (${sent})`],
      ['login', login && `async (${self}) => ${block(lines(login, 'login'))}`],
      ['whoami', asked && `async (${self}) => ${block(inTab || asked)}`],
    ];
  }

  lines(steps: Step[], place: Place): string[] {
    return steps.flatMap((step) => {
      const lines = this.withContext(step, place, (context) => codeOf(step, context));
      if (place.own !== 'login') for (const name of savedBy(step)) this.saved.add(name);
      return lines;
    });
  }

  /** What `write` gives, after the sign-in of each actor that it needs. A refusal is noted, and gives nothing. */
  withContext(step: Step, place: Place, write: (context: StepContext) => string[]): string[] {
    const signIns: string[] = [];
    const actorNamed = (name: string): string => {
      const variable = this.variableOf(name);
      const { login, whoami } = this.scenario.actors[name] ?? {};
      if (!place.signedIn.has(variable) && (login || whoami || this.browsing.has(name)))
        signIns.push(`await ${variable}.signIn();`);
      place.signedIn.add(variable);
      return variable;
    };
    const local = (name: string): string => {
      let free = name;
      for (let number = 2; place.locals.has(free); number++) free = `${name}${number}`;
      place.locals.add(free);
      return free;
    };
    const name = step.as ?? place.as;
    try {
      const actor = step.kind === 'run' ? '' : actorNamed(name);
      const lines = write({
        actor,
        actorNamed,
        local,
        values: this.valuesFor(name, place.own !== undefined),
        memory: place.own === 'login' ? `${actor}.saved` : 'data',
        file: (file, from) => call('fileBesideSpec', [string(this.parts.addFile(file, from))]),
      });
      return [...signIns, ...lines];
    } catch (error) {
      if (!(error instanceof Unexportable || error instanceof QaError)) throw error;
      this.parts.refusals.push({ source: step.source, reason: `${step.kind}: ${error.message}` });
      return [];
    }
  }
}

function codeOf(step: Step, context: StepContext): string[] {
  if (step.kind === 'do') throw new Error(`the flow ${step.subject} was not written out`);
  if (step.irreversible) throw new Unexportable('it is irreversible, and a test would repeat it unasked');
  if (step.kind === 'logs') throw new Unexportable("it needs the profile's log source");
  if (step.kind === 'api') return apiCode(step, context);
  return step.kind === 'run' ? programCode(step, context) : [`await ${pageCode(step, context)};`];
}

/** The actors of a scenario who need a browser. */
export function browsingActors(scenario: Scenario): string[] {
  const { actors, fixtures, given, steps, cleanup, as = ANONYMOUS } = scenario;
  const among = (some: Step[], usual: string): string[] =>
    some
      .filter(needsPage)
      .flatMap((step) => [step.as ?? usual, ...(step.kind === 'absent' && step.control ? [step.control] : [])]);
  return [
    ...among(
      [...fixtures.flatMap(({ setup, teardown }) => [...setup, ...teardown]), ...given, ...steps, ...cleanup],
      as,
    ),
    ...Object.entries(actors).flatMap(([name, actor]) => among(stepsOfActor(actor), name)),
  ];
}
