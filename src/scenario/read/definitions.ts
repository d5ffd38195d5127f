import type { Json } from '../../support/json.ts';
import type { Actor, Definitions, Fixture } from '../scenario.ts';
import { suggestion } from '../spelling.ts';
import type { Step } from '../step.ts';
import { namesIn } from '../template.ts';
import { knownKeys } from '../yaml/keys.ts';
import { Refusal } from '../yaml/problems.ts';
import { type Entry, entriesOf, itemsOf, jsonOf, textOf, type Written } from '../yaml/written.ts';
import { READERS } from './fields.ts';
import type { Reading } from './reading.ts';
import { checkName, readWord } from './scalars.ts';
import { readSteps } from './steps.ts';
import { readTarget } from './targets.ts';

export const DEFINITION_KEYS = ['actors', 'fixtures', 'flows', 'targets', 'vars'] as const;

/** A definition by its name. */
export function named<T>(all: Record<string, T>, name: string, what: string): T {
  if (Object.hasOwn(all, name)) return all[name] as T;
  const remedy = suggestion(name, Object.keys(all), `Define it under ${what}s, in this file or in the profile.`);
  throw new Refusal(`nothing defines the ${what} "${name}"`, remedy);
}

/** The definitions of a document, laid over those given, and what reading its steps needs. */
export function readDefinitions(
  keys: ReadonlyMap<string, Entry>,
  given: Definitions,
  mode: Pick<Reading, 'problems' | 'live' | 'lenient'>,
): { definitions: Definitions; reading: Reading } {
  const { problems } = mode;
  const section = (key: string): Entry[] => {
    const entry = keys.get(key);
    return (entry && problems.at(entry.line, () => entriesOf(entry.value, key, `${key}: { name: … }`))) ?? [];
  };
  const each = <T>(key: string, read: (entry: Entry) => T): Record<string, T> =>
    Object.fromEntries(
      section(key).flatMap((entry) => problems.at(entry.line, () => [[entry.key, read(entry)]]) ?? []),
    );

  const targets = { ...given.targets };
  each('targets', ({ key, value }) =>
    Object.assign(targets, { [key]: readTarget(textOf(value, key), { targets, live: false }) }),
  );
  const flow = flowReader(section('flows'), given.flows, (written) => readSteps(written, { ...reading, live: false }));
  const reading: Reading = { ...mode, targets, flow };
  const definitions = {
    targets,
    flows: { ...given.flows, ...each('flows', ({ key }) => flow(key)) },
    actors: { ...given.actors, ...each('actors', (entry) => readActor(entry, reading)) },
    fixtures: { ...given.fixtures, ...each('fixtures', (entry) => readFixture(entry, reading)) },
    vars: { ...given.vars, ...each('vars', readVariable) },
  };
  return { definitions, reading };
}

export function readVariable({ key, line, value }: Entry): Json {
  checkName(key, line);
  const json = jsonOf(value);
  namesIn(json);
  return json;
}

/** Reads each flow once, when it is first named, so that their order does not matter. */
function flowReader(
  entries: Entry[],
  given: Definitions['flows'],
  read: (written: Written) => Step[],
): Reading['flow'] {
  const written = new Map(entries.map(({ key, value }) => [key, value]));
  const done = new Map<string, Step[]>();
  const open: string[] = [];
  return (name) => {
    const steps = written.get(name);
    if (!steps) return named({ ...Object.fromEntries(entries.map(({ key }) => [key, []])), ...given }, name, 'flow');
    if (open.includes(name) || open.length > 50) {
      throw new Refusal(`flows run each other without end: ${[...open, name].join(' > ')}`, 'Remove this do step.');
    }
    if (!done.has(name)) {
      open.push(name);
      done.set(name, read(steps));
      open.pop();
    }
    return done.get(name) ?? [];
  };
}

function readActor({ key: name, value }: Entry, reading: Reading): Actor {
  const { problems } = reading;
  const readers: Record<keyof Actor, (written: Written) => unknown> = {
    basic: readBasic,
    headers: (written) => READERS.headers(written, 'headers', reading),
    login: (written) => readSteps(written, reading),
    whoami: (written) => {
      const [step, second] = readSteps(written, reading);
      if (second) throw new Refusal('whoami is one step', 'Keep the check that shows who is logged in.');
      return step;
    },
    handover: (written) => (written.kind === 'scalar' && written.value === true ? '/' : readWord(written, 'handover')),
  };
  const entries = entriesOf(value, `the actor ${name}`, `${name}: { basic: [user, "{{secret.PASSWORD}}"] }`);
  const keys = knownKeys(entries, Object.keys(readers) as (keyof Actor)[], { problems, of: 'an actor' });
  const parts = [...keys].map(([key, entry]) => [
    key,
    problems.at(entry.line, () => {
      const part = readers[key](entry.value);
      namesIn(part);
      return part;
    }),
  ]);
  return Object.fromEntries(parts.filter(([, part]) => part !== undefined));
}

function readBasic(written: Written): string[] {
  const pair = itemsOf(written);
  if (pair.length === 2) return pair.map((item) => textOf(item, 'basic'));
  throw new Refusal('basic is a list of a user and a password', 'Write basic: [user, "{{secret.PASSWORD}}"].');
}

function readFixture({ key: name, value }: Entry, reading: Reading): Fixture {
  if (value.kind === 'list') return { name, setup: readSteps(value, reading), teardown: [] };
  const entries = entriesOf(value, `the fixture ${name}`, `${name}: { setup: [ … ], teardown: [ … ] }`);
  const keys = knownKeys(entries, ['setup', 'teardown'], { problems: reading.problems, of: 'a fixture' });
  const steps = (entry?: Entry): Step[] => (entry ? readSteps(entry.value, reading) : []);
  return { name, setup: steps(keys.get('setup')), teardown: steps(keys.get('teardown')) };
}
