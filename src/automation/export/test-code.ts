import { logsOut } from '../../runner/logins/identity.ts';
import { ANONYMOUS } from '../../scenario/definitions.ts';
import { parseDuration } from '../../scenario/duration.ts';
import { asCleanup, needsPage, savedBy, stepsOf } from '../../scenario/kinds.ts';
import { type BROWSER_SETTINGS, inRow, type Row, rowsOf } from '../../scenario/matrix.ts';
import type { Fixture, Scenario } from '../../scenario/scenario.ts';
import type { Step } from '../../scenario/step.ts';
import { parseViewport } from '../../scenario/viewport.ts';
import { stringifyJson } from '../../support/json.ts';
import { requestCode } from './api-steps.ts';
import { browsingActors, Cast, type Place } from './cast.ts';
import { block, call, camelCase, type Entries, list, object, string, usedIn } from './code.ts';
import { SpecParts } from './spec-parts.ts';
import { literalOf, templateOf } from './values.ts';

/** One call of `run.cleanUp`. Each step runs whatever became of the one before; steps on one page go together. */
function cleanupLines(steps: Step[], cast: Cast, place: Place): string[] {
  const groups: Step[][] = [];
  for (const step of steps.map(asCleanup)) {
    const last = groups.at(-1);
    if (last?.every(needsPage) && needsPage(step) && step.kind !== 'open') last.push(step);
    else groups.push([step]);
  }
  const functions = groups.map((group) => {
    const lines = cast.lines(group, { ...place, signedIn: new Set(place.signedIn), locals: new Set() });
    const [only = ''] = lines;
    return lines.length === 1 && !only.includes('\n')
      ? `() => ${only.replace(/^await |;$/g, '')}`
      : `async () => ${block(lines)}`;
  });
  return functions.length > 0 ? [`${call('run.cleanUp', functions)};`] : [];
}

/** Steps that are written after the cleanup for them, which is registered first and may use what they save. */
function withCleanup(steps: Step[], cleanup: Step[], cast: Cast, place: Place, later: Step[] = []): string[] {
  const before = { ...place, signedIn: new Set(place.signedIn) };
  const lines = cast.lines(steps, place);
  // Sign-ins go first, so that the cleanup need not repeat them.
  const signIns = lines.splice(
    0,
    Math.max(
      lines.findIndex((line) => !line.endsWith('.signIn();')),
      0,
    ),
  );
  for (const line of signIns) before.signedIn.add(line.replace(/^await |\.signIn.*/g, ''));
  const unsaved = later.flatMap(savedBy).filter((name) => !cast.saved.has(name));
  for (const name of unsaved) cast.saved.add(name);
  const undo = cleanupLines(cleanup, cast, before);
  for (const name of unsaved) cast.saved.delete(name);
  return [...signIns, ...undo, ...lines];
}

const fixturesUsedIn = (code: string, parts: SpecParts): string[] =>
  usedIn(code, [...parts.actors.keys(), 'run', 'data']);

/** Defines a scenario's fixture as a function of the spec, and gives its call. */
function fixtureCall({ name, setup, teardown }: Fixture, cast: Cast, parts: SpecParts, place: Place): string {
  const own = { ...place, signedIn: new Set<string>(), locals: new Set<string>() };
  const body = block(withCleanup(setup, teardown, cast, own));
  for (const actor of own.signedIn) place.signedIn.add(actor);
  const needs = fixturesUsedIn(body, parts);
  const code = `({ ${needs.join(', ')} }: Pick<Fixtures, ${needs.map(string).join(' | ') || 'never'}>) ${body}`;
  const named = parts.nameFor(camelCase(`set up ${name}`), (one) => parts.fixtures.get(one) === code);
  parts.fixtures.set(named, code);
  return `await ${named}({ ${needs.join(', ')} });`;
}

/** The steps, between two readings of each request that must stay unchanged. */
function stepLines({ steps, unchanged, source }: Scenario, cast: Cast, place: Place): string[] {
  const readings = unchanged.map((subject) => {
    let after = '';
    const before = cast.withContext({ kind: 'api', subject, source }, place, ({ actor, values, local }) => {
      const [name, reading] = [local('before'), `await ${actor}.api(${requestCode(subject, values)})`];
      const later = local('after');
      after = `const ${later} = ${reading};\nexpect(${later}.content()).toEqual(${name}.content());`;
      return [`const ${name} = ${reading};`];
    });
    return { before, after };
  });
  return [
    ...readings.flatMap(({ before }) => before),
    ...cast.lines(steps, place),
    ...readings.map(({ after }) => after),
  ];
}

/** Playwright's options for the browser settings. With `fromRow`, those that the matrix names come from `row`. */
function settingsOf(scenario: Scenario, fromRow: boolean): Entries {
  const varies = (name: string): boolean => fromRow && name in (scenario.matrix ?? {});
  const setting = (name: (typeof BROWSER_SETTINGS)[number]): string | undefined =>
    varies(name) ? `row.${name}` : scenario[name] && string(scenario[name]);
  const size = (name: string): string => literalOf({ ...parseViewport(name) });
  const sizes = (scenario.matrix?.viewport ?? []).map(String);
  return [
    [
      'viewport',
      varies('viewport')
        ? `${object(sizes.map((name) => [string(name), size(name)]))}[row.viewport]`
        : scenario.viewport && size(scenario.viewport),
    ],
    ['timezoneId', setting('timezone')],
    ['locale', setting('locale')],
    ['colorScheme', setting('theme')],
    ['contextOptions', setting('motion') && `{ reducedMotion: ${setting('motion')} }`],
  ];
}

/** One test. One that is `looped` takes the values of its matrix from `row`. */
function oneTest(scenario: Scenario, parts: SpecParts, browsing: Set<string>, row?: Row | 'looped'): string {
  const { id, effect, covers, matrix = {}, timeout, timezone, as = ANONYMOUS } = scenario;
  const looped = row === 'looped';
  const cast = new Cast(
    scenario,
    parts,
    browsing,
    looped && 'timezone' in matrix ? 'data.timezone' : timezone && string(timezone),
  );
  if (looped) for (const name of Object.keys(matrix)) cast.saved.add(name);
  const place: Place = { as, signedIn: new Set(), locals: new Set() };
  const [first] = [...scenario.given, ...scenario.steps];
  const given = [
    ...scenario.fixtures.map((fixture) => fixtureCall(fixture, cast, parts, place)),
    ...(first ? cast.withContext(first, place, () => []) : []),
    ...withCleanup(scenario.given, scenario.cleanup, cast, place, scenario.steps),
  ];
  const steps = stepLines(scenario, cast, place);
  const usesRow =
    looped && /\bdata\b/.test([...given, ...steps, ...[...parts.actors.values()].map(({ code }) => code)].join());
  const start = [
    ...(timeout ? [`run.timeout = ${parseDuration(timeout)};`] : []),
    ...(stepsOf(scenario).some(({ kind }) => kind === 'clock') ? ['run.controlsClock = true;'] : []),
    ...(logsOut(scenario) ? ['run.logsOut = true;'] : []),
    ...(usesRow ? ['Object.assign(data, row);'] : []),
    ...given,
  ];
  const body = block([...start, ...(start.length > 0 ? [''] : []), ...steps]);
  const name = effect ? `${id}: ${effect}` : id;
  const title = looped
    ? templateOf([`${name} `, { code: 'JSON.stringify(row)', isText: true }])
    : string(row ? `${name} ${stringifyJson(row)}` : name);
  const tags = covers.map((one) => string(`@${one.replace(/\s+/g, '-')}`));
  const details = tags.length > 0 ? [`{ tag: ${tags.length > 1 ? list(tags) : tags.join()} }`] : [];
  const test = `${call('test', [title, ...details, `async ({ ${fixturesUsedIn(body, parts).join(', ')} }) => ${body}`])};`;
  const settings = object(settingsOf(scenario, looped));
  return settings === '{}' ? test : `test.describe(() => ${block([`test.use(${settings});`, '', test])});`;
}

/** Whether one test in a loop can stand for every row: no value of the matrix has to be known to write its code. */
function canLoop(scenario: Scenario, rows: Row[]): boolean {
  const trial = new SpecParts();
  oneTest(scenario, trial, new Set(browsingActors(scenario)), 'looped');
  return trial.refusals.length === 0 && !/\{\{|\d{16}/.test(stringifyJson(rows));
}

/** A scenario as a test, or one for each row of its matrix. What has no faithful export goes to `parts.refusals`. */
export function testCode(scenario: Scenario, parts: SpecParts, browsing: Set<string>): string {
  if (!scenario.matrix) return oneTest(scenario, parts, browsing);
  const rows = [...new Map(rowsOf(scenario).map((row = {}) => [stringifyJson(row), row])).values()];
  if (!canLoop(scenario, rows))
    return rows.map((row) => oneTest(inRow(scenario, row), parts, browsing, row)).join('\n\n');
  return `for (const row of ${literalOf(rows)} as const) ${block([oneTest(scenario, parts, browsing, 'looped')])}`;
}
