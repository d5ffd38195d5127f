import { readdirSync, statSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { QaError } from '../support/errors.ts';
import { readText } from '../support/files.ts';
import type { Json } from '../support/json.ts';
import { NO_DEFINITIONS } from './definitions.ts';
import { LIMITS } from './limits.ts';
import { type Batch, readDocument } from './read/document.ts';
import type { Definitions, Scenario } from './scenario.ts';
import type { Step } from './step.ts';
import { parseYaml } from './yaml/parse.ts';
import { Problems } from './yaml/problems.ts';
import { isBlank, itemsOf, jsonOf, writtenOf } from './yaml/written.ts';

// Each function here refuses bad input with one `QaError` that names every problem by file and line.

const REFUSED = 'bad-scenario';

interface TextOptions {
  /** What messages and sources call the text. */
  file?: string;
  definitions?: Definitions;
}

/** The scenarios of files, and of the `*.qa.yaml` files in folders. `source.file` is relative to `root`. */
export function loadScenarios(
  paths: string[],
  options: { cwd: string; root?: string; definitions?: Definitions },
): Scenario[] {
  const { cwd, root = cwd, definitions = NO_DEFINITIONS } = options;
  const all = new Problems('');
  const files = new Set(paths.flatMap((path) => filesAt(resolve(cwd, path), path)));
  const scenarios = [...files].flatMap((path) => {
    const problems = all.in(relative(root, path).split(sep).join('/'));
    return readScenarios(readText(path, problems.file), definitions, problems);
  });
  checkIds(scenarios, all);
  all.refuse(REFUSED);
  return scenarios;
}

/** The scenarios of a text that is held to the rules of a file. */
export function parseScenarios(
  text: string,
  { file = 'stdin', definitions = NO_DEFINITIONS }: TextOptions = {},
): Scenario[] {
  const problems = new Problems(file);
  const scenarios = readScenarios(text, definitions, problems);
  checkIds(scenarios, problems);
  problems.refuse(REFUSED);
  return scenarios;
}

/** What `qa do` is sent: steps or scenarios, and definitions. Slips that leave no doubt are mended. */
export function parseBatch(text: string, { file = 'stdin', definitions = NO_DEFINITIONS }: TextOptions = {}): Batch {
  const problems = new Problems(file);
  const batch: Batch = { steps: [], scenarios: [], definitions };
  const documents = parseYaml(text, problems, true);
  for (const document of documents) {
    const { steps, scenarios, definitions: known } = readDocument(document, batch.definitions, problems, true);
    Object.assign(batch, {
      steps: [...batch.steps, ...steps],
      scenarios: [...batch.scenarios, ...scenarios],
      definitions: known,
    });
  }
  if (!problems.count && documents.every((document) => !itemsOf(document).length)) {
    problems.add(0, 'it is empty', 'Send a list of steps, such as: - open: /');
  }
  if (batch.steps.length && batch.scenarios.length)
    problems.add(0, 'it has both steps and scenarios', 'Send them in two calls.');
  checkIds(batch.scenarios, problems);
  problems.refuse(REFUSED);
  return batch;
}

/** One step from the values of a command, such as `{ click: 'e12', sends: 'POST /carts' }`. A flow gives several. */
export function parseStep(
  values: Record<string, unknown>,
  { file = 'step', definitions = NO_DEFINITIONS }: TextOptions = {},
): Step[] {
  const problems = new Problems(file);
  const steps = problems.at(0, () => readDocument(writtenOf([values]), definitions, problems, true).steps);
  problems.refuse(REFUSED);
  return steps ?? [];
}

/** A YAML or JSON text as data, by the rules of a batch: big integers keep their digits and `007` stays text. */
export function parseData(text: string, file: string): Json {
  const problems = new Problems(file);
  const [document, ...later] = parseYaml(text, problems, true);
  const second = later.find((written) => !isBlank(written));
  if (second) problems.add(second.line, 'a second document starts here', 'Remove the line with ---.');
  problems.refuse('bad-input');
  return document ? jsonOf(document) : null;
}

function readScenarios(text: string, definitions: Definitions, problems: Problems): Scenario[] {
  const before = problems.count;
  const scenarios = parseYaml(text, problems).flatMap(
    (document) => readDocument(document, definitions, problems, false).scenarios,
  );
  if (!scenarios.length && problems.count === before) {
    problems.add(1, 'it has no scenarios', 'Add scenarios: and a list of them, each with id: and steps:.');
  }
  return scenarios;
}

function filesAt(path: string, given: string): string[] {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats && stats.size > LIMITS.characters * 4) {
    throw new QaError(
      REFUSED,
      `${given}  it has more than ${LIMITS.characters} characters`,
      'Split it into several files.',
    );
  }
  if (!stats?.isDirectory()) return [path];
  const names = readdirSync(path, { recursive: true, encoding: 'utf8' });
  const files = names.filter((name) => /\.qa\.(?:ya?ml|json)$/i.test(name) && !name.includes('node_modules'));
  if (!files.length)
    throw new QaError(REFUSED, `${given}  the folder has no *.qa.yaml file`, 'Name the scenario files themselves.');
  return files.sort().map((name) => join(path, name));
}

/** An id is unique among the files of one folder. */
function checkIds(scenarios: Scenario[], problems: Problems): void {
  const seen = new Map<string, Scenario>();
  for (const scenario of scenarios.filter(({ id }) => id)) {
    const { id, source } = scenario;
    const key = `${dirname(source.file)}\n${id}`;
    const first = seen.get(key)?.source;
    if (first)
      problems
        .in(source.file)
        .add(source.line, `duplicate id "${id}"`, `Rename it; the first is at ${first.file}:${first.line}.`);
    else seen.set(key, scenario);
  }
}
