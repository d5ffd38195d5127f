import * as z from 'zod';
import type { Json } from '../support/json.ts';

const json = (): z.ZodType<Json> => z.custom<Json>();
/** A number, or a variable that gives one. */
const number = () => z.union([z.number().int(), z.string()]);
const texts = () => z.union([z.string(), z.array(z.string())]);

/** The types of value in a step. Reading, filling and the published schema each have one entry per type. */
export const FIELDS = {
  text: z.string(),
  texts: texts(),
  /** The name of an actor or a flow. */
  word: z.string(),
  /** The name of a variable. */
  name: z.string(),
  flag: z.boolean(),
  yes: z.literal(true),
  number: number(),
  status: z.union([number(), z.array(number())]),
  duration: z.string(),
  time: z.string(),
  position: z.string(),
  target: z.string(),
  path: z.string(),
  request: z.string(),
  script: z.string(),
  states: texts(),
  command: z.array(z.string()),
  value: json(),
  headers: z.record(z.string(), z.string()),
  form: z.record(z.string(), json()),
  saves: z.record(z.string(), z.string()),
  matcher: json(),
  countMatcher: json(),
  textMatcher: json(),
  pathMatcher: json(),
  textMatchers: z.record(z.string(), json()),
  jsonMatchers: z.record(z.string(), json()),
  download: z.strictObject({ name: json(), text: json() }).partial(),
};

export type FieldType = keyof typeof FIELDS;

export interface Field {
  type: FieldType;
  required: boolean;
  /** The only words that it may hold. */
  choices?: string[];
}

const TYPES = new Map<unknown, FieldType>(Object.entries(FIELDS).map(([type, schema]) => [schema, type as FieldType]));

/** The fields of a step's schema. Each is one of `FIELDS`, or an enum. */
export function fieldsIn(step: z.ZodObject): Map<string, Field> {
  const entries = Object.entries(step.shape).map(([key, schema]): [string, Field] => {
    const required = schema.def.type !== 'optional';
    const inner = required ? schema : schema.def.innerType;
    const type = TYPES.get(inner);
    if (type) return [key, { type, required }];
    if (inner.def.type === 'enum') return [key, { type: 'word', required, choices: inner.options }];
    throw new Error(`the step option ${key} must be one of FIELDS`);
  });
  return new Map(entries);
}
