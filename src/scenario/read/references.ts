import type { Source } from '../../model/results.ts';
import { ANONYMOUS } from '../definitions.ts';
import { savedBy, stepsOf, stepsOfActor } from '../kinds.ts';
import type { Actor, Definitions, Scenario } from '../scenario.ts';
import { suggestion } from '../spelling.ts';
import type { Step } from '../step.ts';
import { LITERAL_BRACES, namesIn } from '../template.ts';
import type { Problems } from '../yaml/problems.ts';
import { named } from './definitions.ts';

/** The actors that steps name, with those that their logins name. An unknown one is a problem. */
export function actorsOf(
  steps: Step[],
  known: Definitions['actors'],
  problems: Problems,
  first?: string,
): Record<string, Actor> {
  const actors = new Map<string, Actor>();
  const add = (name: string | undefined): void => {
    if (!name || actors.has(name) || (name === ANONYMOUS && !Object.hasOwn(known, name))) return;
    const actor = named(known, name, 'actor');
    actors.set(name, actor);
    stepsOfActor(actor).forEach(visit);
  };
  const visit = (step: Step): void => {
    for (const name of [step.as, step.kind === 'absent' ? step.control : undefined]) {
      if (name) problems.in(step.source.file).at(step.source.line, () => add(name));
    }
  };
  add(first);
  steps.forEach(visit);
  return Object.fromEntries(actors);
}

/**
 * The scenario with the actors and variables that it uses, and no others. Where `complete`, a variable that is used
 * before anything defines it is a problem; otherwise a step that was left out may be the one that saves it.
 */
export function attachUsed(
  scenario: Scenario,
  definitions: Definitions,
  problems: Problems,
  complete: boolean,
): Scenario {
  const actors = actorsOf(stepsOf(scenario), definitions.actors, problems, scenario.as);
  const { vars, matrix = {}, source } = scenario;
  const defined = new Set(['uid', 'today', ...Object.keys(matrix)]);
  const used = new Set<string>();
  const steps = stepsOf({ ...scenario, actors });

  const use = (data: unknown, place: Source, through: string[] = []): void => {
    for (const name of namesIn(data)) {
      if (name.startsWith('secret.')) continue;
      if (Object.hasOwn(vars, name) && !through.includes(name)) {
        if (used.has(name)) continue;
        use(vars[name], place, [...through, name]);
        used.add(name);
      } else if (complete && !defined.has(name)) {
        problems
          .in(place.file)
          .add(place.line, ...undefinedVariable(name, through, steps, [...defined, ...Object.keys(vars)]));
      }
    }
  };
  for (const step of steps) {
    if (step === scenario.steps[0]) use([scenario.unchanged, Object.values(matrix)], source);
    use(step, step.source);
    for (const name of savedBy(step)) defined.add(name);
  }
  for (const { basic, headers } of Object.values(actors)) use([basic, headers], source);
  return { ...scenario, actors, vars: Object.fromEntries(Object.entries(vars).filter(([name]) => used.has(name))) };
}

function undefinedVariable(name: string, through: string[], steps: Step[], known: string[]): [string, string] {
  if (through.includes(name)) return [`{{${name}}} is defined by itself`, 'Give it a value of its own under vars.'];
  const saver = steps.find((step) => savedBy(step).includes(name));
  if (saver) return [`{{${name}}} is used before line ${saver.source.line} saves it`, 'Save it in an earlier step.'];
  const remedy = /^[A-Z][A-Z\d_]+$/.test(name)
    ? `For a secret, write {{secret.${name}}}.`
    : suggestion(name, known, `Or define it under vars, or save it in an earlier step. ${LITERAL_BRACES}`);
  return [`nothing defines the variable {{${name}}}`, remedy];
}
