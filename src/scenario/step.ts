import * as z from 'zod';
import type { Source } from '../model/results.ts';
import { FIELDS } from './fields.ts';

const {
  text,
  texts,
  name,
  flag,
  number,
  status,
  duration,
  target,
  path,
  request,
  value,
  textMatcher,
  textMatchers,
  jsonMatchers,
  saves,
} = FIELDS;

const any = { as: FIELDS.word, within: duration, irreversible: flag };
const check = { ...any, stays: duration };
const action = {
  ...any,
  sends: request,
  invalid: target,
  dialog: z.enum(['accept', 'dismiss']),
  answer: text,
  download: FIELDS.download,
  inert: flag,
};
const pointer = { ...action, at: FIELDS.position };

const step = <S extends z.ZodType, O extends z.ZodRawShape, R extends z.ZodRawShape = Record<never, never>>(
  subject: S,
  options: O,
  required: R = {} as R,
) => z.strictObject(options).partial().extend({ subject }).extend(required);

/** Each kind of step. `{ click: X, sends: Y }` in a file is `{ kind: 'click', subject: X, sends: Y }` here. */
export const STEP_SCHEMAS = {
  open: step(path, { ...action, status }),
  click: step(target, pointer),
  dblclick: step(target, pointer),
  hover: step(target, pointer),
  check: step(target, pointer),
  uncheck: step(target, pointer),
  scroll: step(target, pointer),
  fill: step(target, action, { with: text }),
  type: step(target, action, { with: text }),
  select: step(target, action, { with: texts }),
  upload: step(target, action, { with: texts }),
  press: step(text, { ...action, in: target }),
  drag: step(target, action, { to: target }),
  reload: step(FIELDS.yes, action),
  back: step(FIELDS.yes, action),
  tab: step(z.enum(['popup', 'opener']), action),
  offline: step(flag, action),
  stub: step(request, { ...any, status: number, body: value, delay: duration, abort: flag }),
  clock: step(FIELDS.time, action),
  do: step(FIELDS.word, { as: FIELDS.word }),
  see: step(target, {
    ...check,
    text: textMatcher,
    value: textMatcher,
    count: FIELDS.countMatcher,
    list: textMatcher,
    attr: textMatchers,
    style: textMatchers,
    state: FIELDS.states,
    save: name,
    new: flag,
  }),
  absent: step(target, { ...check, control: FIELDS.word }, { anchor: target }),
  missing: step(text, any, { anchor: target }),
  url: step(FIELDS.pathMatcher, check),
  eval: step(FIELDS.script, { ...check, is: FIELDS.matcher, save: name, mutates: flag }),
  api: step(request, {
    ...check,
    headers: FIELDS.headers,
    body: value,
    form: FIELDS.form,
    multipart: FIELDS.form,
    raw: text,
    status,
    json: jsonMatchers,
    text: textMatcher,
    header: textMatchers,
    save: saves,
    times: number,
    show: text,
  }),
  run: step(FIELDS.command, {
    ...check,
    exit: number,
    stdout: textMatcher,
    json: jsonMatchers,
    save: saves,
  }),
  logs: step(text, { ...check, count: FIELDS.countMatcher }),
  a11y: step(text, any),
  looks: step(target, any),
  judge: step(text, { ...any, in: target }),
};

export type StepKind = keyof typeof STEP_SCHEMAS;

/** The `look` lines that follow a live step, which are no steps themselves: a target each, or '' for the page. */
interface Looks {
  looks?: string[];
}

/** A step of the given kinds. Its strings may hold `{{variables}}` until `fillStep` has run. */
export type Step<K extends StepKind = StepKind> = {
  [Kind in K]: { kind: Kind; source: Source & Looks } & z.infer<(typeof STEP_SCHEMAS)[Kind]>;
}[K];

/** The steps that need a page. */
export type BrowserStep = Step<Exclude<StepKind, 'do' | 'api' | 'run' | 'logs'>>;
