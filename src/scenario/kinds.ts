import { type Field, fieldsIn } from './fields.ts';
import type { Actor, Scenario } from './scenario.ts';
import { type BrowserStep, STEP_SCHEMAS, type Step, type StepKind } from './step.ts';

export const STEP_KINDS = Object.keys(STEP_SCHEMAS) as StepKind[];

const FIELDS_BY_KIND = new Map(STEP_KINDS.map((kind) => [kind, fieldsIn(STEP_SCHEMAS[kind])]));

/** The subject and the options of a kind of step. */
export const fieldsOf = (kind: StepKind): Map<string, Field> => FIELDS_BY_KIND.get(kind) ?? new Map();

/** Whether a step operates the browser. */
export const isAction = (step: Step): boolean => fieldsOf(step.kind).has('sends') || step.kind === 'stub';

/** Whether a step states an expectation that can fail. */
export function isCheck(step: Step): boolean {
  if (step.kind === 'eval') return step.is !== undefined || !(step.save || step.mutates);
  if (step.kind === 'stub' || step.kind === 'do') return false;
  return !isAction(step) || ['sends', 'invalid', 'dialog', 'download', 'status'].some((option) => option in step);
}

/** In cleanup, an `eval` that expects and saves nothing is there for its effect. */
export const asCleanup = (step: Step): Step =>
  step.kind === 'eval' && step.is === undefined && !step.save ? { ...step, mutates: true } : step;

export const needsPage = (step: Step): step is BrowserStep => !['do', 'api', 'run', 'logs'].includes(step.kind);

/** The variables that a step saves. */
export function savedBy(step: Step): string[] {
  if (!('save' in step) || step.save === undefined) return [];
  return typeof step.save === 'string' ? [step.save] : Object.keys(step.save);
}

export const stepsOfActor = ({ login = [], whoami }: Actor): Step[] => (whoami ? [...login, whoami] : login);

/** Every step that a scenario may run, in order, with those of its actors and fixtures. */
export const stepsOf = (scenario: Scenario): Step[] => [
  ...Object.values(scenario.actors).flatMap(stepsOfActor),
  ...scenario.fixtures.flatMap((fixture) => fixture.setup),
  ...scenario.given,
  ...scenario.steps,
  ...scenario.cleanup,
  ...scenario.fixtures.toReversed().flatMap((fixture) => fixture.teardown),
];

/** What actors log in with in plain sight. Give each to `Masker.expose`, since a password may equal one. */
export const userNamesOf = (actors: Record<string, Actor>): string[] =>
  Object.values(actors).flatMap(({ basic, login = [] }) => [
    ...(basic ? [basic[0]] : []),
    ...login.flatMap((step) => (step.kind === 'fill' && !/pass/i.test(step.subject) ? [step.with] : [])),
  ]);
