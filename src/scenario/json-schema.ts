import { PRIORITIES } from '../model/results.ts';
import type { FieldType } from './fields.ts';
import { fieldsOf, STEP_KINDS } from './kinds.ts';
import { MATCHER_WORDS } from './matcher.ts';
import type { DEFINITION_KEYS } from './read/definitions.ts';
import type { ScenarioKey } from './read/scenarios.ts';
import { MOTIONS, THEMES } from './read/settings.ts';
import { STATES } from './state.ts';
import type { StepKind } from './step.ts';

// The schema gives editors completion. The loader checks more, such as targets and variables.

type Schema = Record<string, unknown>;

const ref = (name: string): Schema => ({ $ref: `#/definitions/${name}` });
const anyOf = (...schemas: Schema[]): Schema => ({ anyOf: schemas });
const listOf = (items: Schema): Schema => ({ type: 'array', items });
const oneOrList = (schema: Schema): Schema => anyOf(schema, listOf(schema));
const mapOf = (values: Schema): Schema => ({ type: 'object', additionalProperties: values });
const object = (properties: Schema, required?: string[]): Schema => ({
  type: 'object',
  properties,
  required,
  additionalProperties: false,
});
const about = (description: string, schema: Schema): Schema => ({
  description,
  ...('$ref' in schema ? { allOf: [schema] } : schema),
});

const string = { type: 'string' };
const flag = { type: 'boolean' };
const variable = { type: 'string', pattern: String.raw`\{\{` };
const [text, steps, matcher] = [ref('text'), ref('steps'), ref('matcher')];
const number = anyOf({ type: 'integer' }, variable);
const duration = { type: 'string', pattern: String.raw`^\d.*[smhd]$|\{\{`, examples: ['500ms', '2s', '1m'] };

const FIELD_SCHEMAS: Record<FieldType, Schema> = {
  text,
  texts: oneOrList(text),
  word: text,
  name: string,
  flag,
  yes: { const: true },
  number,
  status: oneOrList(number),
  duration,
  time: string,
  position: string,
  target: ref('target'),
  path: string,
  request: { type: 'string', examples: ['GET /', 'POST /'] },
  script: text,
  states: oneOrList(anyOf({ enum: STATES.flatMap((state) => [state, `not ${state}`]) }, variable)),
  command: listOf(text),
  value: {},
  headers: mapOf(text),
  form: { type: 'object' },
  saves: mapOf(string),
  matcher,
  countMatcher: matcher,
  textMatcher: matcher,
  pathMatcher: matcher,
  textMatchers: mapOf(matcher),
  jsonMatchers: mapOf(matcher),
  download: anyOf(object({ name: matcher, text: matcher }), string, flag),
};

function stepSchema(kind: StepKind): Schema {
  const fields = [...fieldsOf(kind)].map(([key, field]) => ({ key: key === 'subject' ? kind : key, ...field }));
  const properties = fields.map(({ key, type, choices }) => [key, choices ? { enum: choices } : FIELD_SCHEMAS[type]]);
  return object(
    Object.fromEntries(properties),
    fields.filter(({ required }) => required).map(({ key }) => key),
  );
}

/** What the schemas of scenario files and of the profile both refer to. */
export const SHARED_SCHEMAS: Schema = {
  text: anyOf(string, { type: 'number' }, flag),
  target: about('Such as button "Save", label "Email" or row has "Bob" >> button "Edit"', string),
  matcher: about(
    'A literal, or a map of matcher words',
    anyOf(object(Object.fromEntries(MATCHER_WORDS.map((word) => [word, {}]))), {}),
  ),
  step: anyOf(...STEP_KINDS.map(stepSchema)),
  steps: listOf(ref('step')),
};

export const definitionSchemas = (): Record<(typeof DEFINITION_KEYS)[number], Schema> => ({
  actors: about(
    'Who logs in, and how',
    mapOf(
      object({
        basic: { ...listOf(text), minItems: 2, maxItems: 2 },
        headers: mapOf(text),
        login: steps,
        whoami: ref('step'),
        handover: text,
      }),
    ),
  ),
  fixtures: about(
    'Data that is made afresh for each scenario',
    mapOf(anyOf(object({ setup: steps, teardown: steps }), steps)),
  ),
  flows: about('Named lists of steps, for do', mapOf(steps)),
  targets: about('Named targets', mapOf(ref('target'))),
  vars: about('Variables', { type: 'object' }),
});

const SCENARIO_KEY_SCHEMAS: Record<ScenarioKey, Schema> = {
  id: text,
  covers: about('The requirements that it tests', oneOrList(text)),
  effect: about('The business effect, in plain words', string),
  priority: about('The priority of a failure', { enum: PRIORITIES }),
  as: about('The actor', anyOf(string, { type: 'null' })),
  use: about('Fixtures', oneOrList(string)),
  vars: { type: 'object' },
  matrix: about('One run per combination', mapOf({ type: 'array', minItems: 1 })),
  viewport: { type: 'string', examples: ['mobile', 'tablet', 'desktop', '1024x768'] },
  timezone: string,
  locale: string,
  theme: { enum: THEMES },
  motion: { enum: MOTIONS },
  unchanged: about('GET PATH, read before and after the steps', oneOrList(string)),
  timeout: about('How long one step waits', duration),
  serial: about('Keeps it from running beside others', flag),
  why: about('The reason for changing a red scenario', string),
  'no-readback': about('Why no check reads the last write back', string),
  given: about('Preconditions: a failure here blocks the scenario', steps),
  steps,
  cleanup: about('Steps that always run at the end', steps),
};

/** The published JSON Schema of a `*.qa.yaml` file. */
export function scenarioJsonSchema(): Schema {
  const scenarios = { ...listOf({ type: 'object', allOf: [ref('keys')], required: ['id'] }), minItems: 1 };
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'Proofmark scenario file',
    ...object({ $schema: string, ...definitionSchemas(), defaults: ref('keys'), scenarios }, ['scenarios']),
    definitions: { ...SHARED_SCHEMAS, keys: object(SCENARIO_KEY_SCHEMAS) },
  };
}
