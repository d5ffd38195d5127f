import { PRIORITIES } from '../../model/results.ts';
import { ANONYMOUS } from '../definitions.ts';
import { parseDuration } from '../duration.ts';
import { isCheck } from '../kinds.ts';
import type { Definitions, Scenario } from '../scenario.ts';
import { namesIn } from '../template.ts';
import { knownKeys } from '../yaml/keys.ts';
import { Refusal } from '../yaml/problems.ts';
import { entriesOf, isBlank, itemsOf, textOf, type Written } from '../yaml/written.ts';
import { named, readVariable } from './definitions.ts';
import { readRequest } from './fields.ts';
import type { Reading } from './reading.ts';
import { attachUsed } from './references.ts';
import { readChoice, readFlag, readWord } from './scalars.ts';
import { readMatrix, readSetting } from './settings.ts';
import { kindOfKey, readSteps } from './steps.ts';

type Read = (written: Written, reading: Reading, definitions: Definitions) => Partial<Scenario>;

const words = (written: Written, key: string): string[] => [
  ...new Set(itemsOf(written).flatMap((item) => readWord(item, key).split(/\s*,\s*/))),
];

const KEYS = {
  id: (written) => ({ id: readId(written) }),
  covers: (written) => ({ covers: words(written, 'covers') }),
  effect: (written) => ({ effect: textOf(written, 'effect').trim() }),
  priority: (written) => ({ priority: readChoice(written, 'priority', PRIORITIES) }),
  as: (written, _, { actors }) => {
    const as = written.kind === 'scalar' && written.value === null ? undefined : readWord(written, 'as');
    if (as && as !== ANONYMOUS) named(actors, as, 'actor');
    return { as };
  },
  use: (written, _, { fixtures }) => ({
    fixtures: words(written, 'use').map((name) => named(fixtures, name, 'fixture')),
  }),
  vars: (written) => ({
    vars: Object.fromEntries(
      entriesOf(written, 'vars', 'vars: { name: value }').map((entry) => [entry.key, readVariable(entry)]),
    ),
  }),
  matrix: (written) => ({ matrix: readMatrix(written) }),
  viewport: (written) => ({ viewport: readSetting('viewport', written) }),
  timezone: (written) => ({ timezone: readSetting('timezone', written) }),
  locale: (written) => ({ locale: readSetting('locale', written) }),
  theme: (written) => ({ theme: readSetting('theme', written) }),
  motion: (written) => ({ motion: readSetting('motion', written) }),
  unchanged: (written) => ({ unchanged: itemsOf(written).map(readUnchanged) }),
  timeout: (written) => {
    const timeout = readWord(written, 'timeout');
    parseDuration(timeout);
    return { timeout };
  },
  serial: (written) => ({ serial: readFlag(written, 'serial') }),
  why: (written) => ({ why: readWord(written, 'why') }),
  'no-readback': (written) => ({ noReadback: readReason(written) }),
  given: (written, reading) => ({ given: readSteps(written, reading) }),
  steps: (written, reading) => ({ steps: readSteps(written, reading) }),
  cleanup: (written, reading) => ({ cleanup: readSteps(written, reading) }),
} satisfies Record<string, Read>;

export type ScenarioKey = keyof typeof KEYS;
export const SCENARIO_KEYS = Object.keys(KEYS) as ScenarioKey[];

const OTHER_KEYS = new Map(
  Object.entries({
    name: 'id',
    title: 'effect',
    description: 'effect',
    requirement: 'covers',
    actor: 'as',
    fixture: 'use',
    fixtures: 'use',
    setup: 'given',
    teardown: 'cleanup',
  }),
);

function hint(key: string): string | undefined {
  if (kindOfKey(key, false)) return 'A step belongs under steps:, after a dash.';
  return OTHER_KEYS.has(key) ? `Did you mean ${OTHER_KEYS.get(key)}?` : undefined;
}

/** The keys of a scenario, or of `defaults`. */
export function readScenarioKeys(
  written: Written,
  of: string,
  reading: Reading,
  definitions: Definitions,
): Partial<Scenario> {
  const { problems } = reading;
  const entries = problems.at(written.line, () => entriesOf(written, of, '{ id: saves, steps: [ … ] }')) ?? [];
  const keys = [...knownKeys(entries, SCENARIO_KEYS, { problems, of, hint })];
  const read = keys.map(([key, { line, value }]) =>
    problems.at(line, () => (KEYS[key] as Read)(value, reading, definitions)),
  );
  return Object.assign({}, ...read);
}

/** One scenario, written out whole. `sound` says that the definitions and defaults had no problem. */
export function readScenario(
  written: Written,
  defaults: Partial<Scenario>,
  reading: Reading & { sound: boolean },
  definitions: Definitions,
): Scenario {
  const { problems } = reading;
  const before = problems.count;
  const own = readScenarioKeys(written, 'a scenario', reading, definitions);
  const { id = '', ...given } = { ...defaults, ...own };
  const scenario: Scenario = {
    id,
    source: { file: problems.file, line: written.line, text: `id: ${id}` },
    ...{ covers: [], priority: 'Major', actors: {}, fixtures: [], given: [], steps: [], cleanup: [], unchanged: [] },
    ...Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined)),
    vars: { ...definitions.vars, ...defaults.vars, ...own.vars },
  };
  // After one problem, a missing key or check is likely its echo.
  if (problems.count === before && reading.sound) problems.at(written.line, () => checkComplete(scenario));
  return attachUsed(scenario, definitions, problems, problems.count === before && reading.sound);
}

function checkComplete({ id, steps, unchanged }: Scenario): void {
  if (!id) throw new Refusal('a scenario has no id', 'Add id: and a short name, such as coupon-once.');
  if (!steps.length) throw new Refusal(`the scenario ${id} has no steps`, 'Add steps: and a list of them.');
  if (!steps.some(isCheck) && !unchanged.length) {
    throw new Refusal(
      `the scenario ${id} has no check, so it could never fail`,
      'Add a see or api step, or sends: on an action.',
    );
  }
}

function readId(written: Written): string {
  const id = readWord(written, 'id');
  if (id.length <= 120 && !/\p{Cc}/u.test(id)) return id;
  throw new Refusal('an id is one line of at most 120 characters', 'Shorten it; the long text belongs in effect.');
}

function readReason(written: Written): string {
  if (!isBlank(written) && !(written.kind === 'scalar' && typeof written.value === 'boolean'))
    return readWord(written, 'no-readback');
  throw new Refusal(
    'no-readback is a reason, which the report shows',
    'Say in words why the write cannot be read back.',
  );
}

function readUnchanged(written: Written): string {
  const path = readWord(written, 'unchanged');
  const request = path.startsWith('/') ? `GET ${path}` : readRequest(written, 'unchanged');
  namesIn(request);
  if (request.startsWith('GET ')) return request;
  throw new Refusal('unchanged reads, so it must be a GET', 'Write unchanged: GET PATH.');
}
