import type { Json } from '../support/json.ts';
import { type JsonMap, sameJson } from './compare.ts';
import { BROWSER_SETTINGS } from './matrix.ts';
import type { Actor, Fixture, Scenario } from './scenario.ts';
import type { Step } from './step.ts';
import { inlineYaml } from './yaml/inline.ts';

const WIDTH = 110;

/** A step as a file holds it: `{ click: X, sends: Y }`. */
export function writtenStep({ kind, subject, source: _, ...options }: Step): JsonMap {
  return Object.fromEntries(Object.entries({ [kind]: subject, ...options }).filter(([, value]) => value !== undefined));
}

/** A step as one line that could stand after a dash. */
export function stepLine(step: Step): string {
  const written = writtenStep(step);
  return Object.keys(written).length > 1 ? inlineYaml(written) : pairs(written).join('');
}

/** A file that needs no profile, and loads as the same scenarios. Where two define a name differently, it has two documents. */
export function scenariosYaml(scenarios: Scenario[]): string {
  const documents: Scenario[][] = [];
  for (const scenario of scenarios) {
    const last = documents.at(-1);
    if (last?.every((other) => agree(other, scenario))) last.push(scenario);
    else documents.push([scenario]);
  }
  return documents.map((group) => `${documentLines(group).join('\n')}\n`).join('---\n');
}

const pairs = (map: Record<string, Json | undefined>): string[] =>
  Object.entries(map).flatMap(([key, value]) =>
    value === undefined ? [] : [`${inlineYaml(key, 'block')}: ${inlineYaml(value, 'block')}`],
  );

const section = (key: string, lines: string[]): string[] =>
  lines.length ? [`${inlineYaml(key, 'block')}:`, ...lines.map((line) => `  ${line}`)] : [];

const item = (lines: string[]): string[] => lines.map((line, index) => `${index ? ' ' : '-'} ${line}`);

function stepLines(step: Step): string[] {
  const [line, lines] = [stepLine(step), pairs(writtenStep(step))];
  return item(line.length > WIDTH - 30 || step.kind === 'api' ? lines : [line]);
}

const stepsSection = (key: string, steps: Step[] = []): string[] => section(key, steps.flatMap(stepLines));

const actorLines = ({ login, whoami, ...rest }: Actor): string[] => [
  ...pairs(rest),
  ...stepsSection('login', login),
  ...pairs({ whoami: whoami && writtenStep(whoami) }),
];

const fixtureLines = ({ setup, teardown }: Fixture): string[] => [
  ...stepsSection('setup', setup),
  ...stepsSection('teardown', teardown),
];

function definitionsOf({ actors, fixtures }: Scenario): Record<'actors' | 'fixtures', Record<string, string[]>> {
  return {
    actors: Object.fromEntries(Object.entries(actors).map(([name, actor]) => [name, actorLines(actor)])),
    fixtures: Object.fromEntries(fixtures.map((fixture) => [fixture.name, fixtureLines(fixture)])),
  };
}

function agree(a: Scenario, b: Scenario): boolean {
  const [first, second] = [definitionsOf(a), definitionsOf(b)];
  return (['actors', 'fixtures'] as const).every((kind) =>
    Object.entries(first[kind]).every(([name, lines]) => sameJson(lines, second[kind][name] ?? lines)),
  );
}

function documentLines(scenarios: Scenario[]): string[] {
  const all = scenarios.map(definitionsOf);
  const shared = (['actors', 'fixtures'] as const).flatMap((kind) => {
    const named = [...new Map(all.flatMap((definitions) => Object.entries(definitions[kind])))];
    return section(
      kind,
      named.flatMap(([name, lines]) => (lines.length ? section(name, lines) : pairs({ [name]: {} }))),
    );
  });
  return [...shared, ...section('scenarios', scenarios.map(scenarioLines).flatMap(item))];
}

const oneOrList = (values: string[]): Json | undefined => (values.length > 1 ? values : values[0]);

function scenarioLines(scenario: Scenario): string[] {
  const { id, effect, priority, as, vars, matrix, timeout, serial, why } = scenario;
  return [
    ...pairs({ id, covers: oneOrList(scenario.covers), effect, priority: priority === 'Major' ? undefined : priority }),
    ...pairs({
      why,
      'no-readback': scenario.noReadback,
      as,
      use: oneOrList(scenario.fixtures.map(({ name }) => name)),
    }),
    ...pairs({ vars: Object.keys(vars).length ? vars : undefined, matrix }),
    ...pairs(Object.fromEntries(BROWSER_SETTINGS.map((name) => [name, scenario[name]]))),
    ...pairs({ timeout, serial, unchanged: oneOrList(scenario.unchanged) }),
    ...stepsSection('given', scenario.given),
    ...stepsSection('steps', scenario.steps),
    ...stepsSection('cleanup', scenario.cleanup),
  ];
}
