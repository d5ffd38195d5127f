import * as z from 'zod';
import type { Source } from '../model/results.ts';
import type { Json } from '../support/json.ts';

const text = z.string();
/** A literal (equal, same type), or a map of `equals`, `not`, `contains`, `matches`, `gt`, `length` and the like. */
const matcher = z.custom<Json>();
const value = z.custom<Json>();
const matchers = z.record(text, matcher);
/** A number, or a variable that gives one. */
const number = z.union([z.number().int(), text]);
const status = z.union([number, z.array(number)]);

const any = { as: text, within: text, irreversible: z.boolean() };
const check = { ...any, stays: text };
const action = {
  ...any,
  sends: text,
  invalid: text,
  dialog: z.enum(['accept', 'dismiss']),
  download: z.strictObject({ name: matcher, text: matcher }).partial(),
  inert: z.boolean(),
};
const pointer = { ...action, at: text };

const step = <S extends z.ZodType, O extends z.ZodRawShape, R extends z.ZodRawShape = Record<never, never>>(
  subject: S,
  options: O,
  required: R = {} as R,
) => z.strictObject(options).partial().extend({ subject }).extend(required);

/** Each kind of step. `{ click: X, sends: Y }` in a file is `{ kind: 'click', subject: X, sends: Y }` here. */
export const STEP_SCHEMAS = {
  open: step(text, { ...action, status }),
  click: step(text, pointer),
  dblclick: step(text, pointer),
  hover: step(text, pointer),
  check: step(text, pointer),
  uncheck: step(text, pointer),
  scroll: step(text, pointer),
  fill: step(text, action, { with: text }),
  type: step(text, action, { with: text }),
  select: step(text, action, { with: z.union([text, z.array(text)]) }),
  upload: step(text, action, { with: z.union([text, z.array(text)]) }),
  press: step(text, { ...action, in: text }),
  drag: step(text, action, { to: text }),
  reload: step(z.literal(true), action),
  back: step(z.literal(true), action),
  tab: step(z.enum(['popup', 'opener']), action),
  offline: step(z.boolean(), action),
  stub: step(text, { ...any, status: number, body: value, delay: text, abort: z.boolean() }),
  clock: step(text, action),
  do: step(text, { as: text }),
  see: step(text, {
    ...check,
    text: matcher,
    value: matcher,
    count: matcher,
    list: matcher,
    attr: matchers,
    style: matchers,
    state: z.union([text, z.array(text)]),
    save: text,
    new: z.boolean(),
  }),
  absent: step(text, { ...check, control: text }, { anchor: text }),
  missing: step(text, any, { anchor: text }),
  url: step(matcher, check),
  eval: step(text, { ...check, is: matcher, save: text, mutates: z.boolean() }),
  api: step(text, {
    ...check,
    headers: z.record(text, text),
    body: value,
    form: z.record(text, value),
    multipart: z.record(text, value),
    raw: text,
    status,
    json: matchers,
    text: matcher,
    header: matchers,
    save: z.record(text, text),
    times: number,
  }),
  run: step(z.array(text).min(1), {
    ...check,
    exit: number,
    stdout: matcher,
    json: matchers,
    save: z.record(text, text),
  }),
  logs: step(text, { ...check, count: matcher }),
  a11y: step(text, any),
  looks: step(text, any),
  judge: step(text, { ...any, in: text }),
};

export type StepKind = keyof typeof STEP_SCHEMAS;

/** A step of the given kinds. Its strings may hold `{{variables}}` until `fillStep` has run. */
export type Step<K extends StepKind = StepKind> = {
  [Kind in K]: { kind: Kind; source: Source } & z.infer<(typeof STEP_SCHEMAS)[Kind]>;
}[K];

/** The steps that need a page. */
export type BrowserStep = Step<Exclude<StepKind, 'do' | 'api' | 'run' | 'logs'>>;
