import type { Definitions, Scenario } from '../scenario.ts';
import { sameWord } from '../spelling.ts';
import type { Step } from '../step.ts';
import { knownKeys } from '../yaml/keys.ts';
import type { Problems } from '../yaml/problems.ts';
import { type Entry, isBlank, itemsOf, type Written } from '../yaml/written.ts';
import { DEFINITION_KEYS, readDefinitions } from './definitions.ts';
import { actorsOf } from './references.ts';
import { readScenario, readScenarioKeys, SCENARIO_KEYS } from './scenarios.ts';
import { kindOfKey, readSteps } from './steps.ts';

/** What a text holds. `definitions` are those given, with its own laid over them. */
export interface Batch {
  steps: Step[];
  scenarios: Scenario[];
  definitions: Definitions;
}

const FILE_KEYS = [...DEFINITION_KEYS, 'defaults', 'scenarios', '$schema'] as const;

const has = (written: Written, ...keys: string[]): boolean =>
  written.kind === 'map' && written.entries.some(({ key }) => sameWord(key, keys));

/** One YAML document. With `live` it may be bare steps. */
export function readDocument(written: Written, given: Definitions, problems: Problems, live: boolean): Batch {
  const before = problems.count;
  const { shared, scenarios, steps } = partsOf(written);
  const hint = (key: string): string | undefined =>
    sameWord(key, SCENARIO_KEYS) && 'It belongs in a scenario, or under defaults: for all of them.';
  const keys = knownKeys(shared, FILE_KEYS, { problems, of: 'the file', hint });
  const { definitions, reading } = readDefinitions(keys, given, { problems, live: false, lenient: live });
  if (steps && !live) {
    problems.add(
      steps.line,
      'these steps are in no scenario',
      'Put them under scenarios:, in an item with id: and steps:.',
    );
  } else if (steps) {
    const read = readSteps(steps, { ...reading, live });
    const defaults = keys.get('defaults');
    if (defaults)
      problems.add(
        defaults.line,
        'defaults are for scenarios',
        'Give the steps an id:, or name the actor on the first step with as:.',
      );
    actorsOf(read, definitions.actors, problems);
    return { steps: read, scenarios: [], definitions };
  }
  const defaults = keys.get('defaults');
  const common = defaults ? readScenarioKeys(defaults.value, 'defaults', reading, definitions) : {};
  const listed = keys.get('scenarios');
  const sound = problems.count === before;
  return {
    steps: [],
    scenarios: [...scenarios, ...(listed ? itemsOf(listed.value) : [])]
      .filter((item) => !isBlank(item))
      .map((item) => readScenario(item, common, { ...reading, sound }, definitions)),
    definitions,
  };
}

/** Beside the full form, a document may be a list of scenarios or of steps, or one of either. */
function partsOf(written: Written): { shared: Entry[]; scenarios: Written[]; steps?: Written } {
  if (written.kind !== 'map') {
    const items = itemsOf(written);
    const isScenarios = !items.length || items.some((item) => has(item, 'steps', 'id'));
    return isScenarios ? { shared: [], scenarios: items } : { shared: [], scenarios: [], steps: written };
  }
  if (has(written, 'scenarios')) return { shared: written.entries, scenarios: [] };
  const shared = written.entries.filter(({ key }) => sameWord(key, FILE_KEYS));
  const own = written.entries.filter((entry) => !shared.includes(entry));
  const rest: Written = { kind: 'map', line: own[0]?.line ?? written.line, entries: own };
  if (own.length === 1 && has(rest, 'steps')) return { shared, scenarios: [], steps: own[0]?.value };
  if (has(rest, 'steps', 'id')) return { shared, scenarios: [rest] };
  if (own.some(({ key }) => kindOfKey(key, true))) return { shared, scenarios: [], steps: rest };
  return { shared: written.entries, scenarios: [] };
}
