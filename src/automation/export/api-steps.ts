import { basename } from 'node:path';
import { isWrite } from '../../runner/address.ts';
import { typeOfFile } from '../../runner/http/payload.ts';
import { splitRequest } from '../../runner/http/send.ts';
import { isMap } from '../../scenario/compare.ts';
import { inJsonPath } from '../../scenario/encodings.ts';
import { expectsList, isLookUp } from '../../scenario/json-path.ts';
import { isMatcherMap } from '../../scenario/matcher.ts';
import type { Step } from '../../scenario/step.ts';
import type { Json } from '../../support/json.ts';
import { block, call, list, member, object, string } from './code.ts';
import { selectorOf } from './helpers/select.ts';
import { milliseconds, type StepContext } from './step-context.ts';
import { Unexportable, type Values } from './values.ts';

function pathCode(path: string, values: Values): string {
  const sample = values.pieces(path, inJsonPath).map((piece) => (typeof piece === 'string' ? piece : '0'));
  try {
    selectorOf(sample.join('').slice(1));
  } catch {
    throw new Unexportable(`a spec cannot read the JSONPath ${path}, which has a function, a union or nested logic`);
  }
  return values.text(path, 'jsonPath');
}

function jsonChecks(reply: string, matchers: Record<string, Json> = {}, values: Values): string[] {
  return Object.entries(matchers).map(([path, matcher]) => {
    const actual = `expect(${reply}.${isLookUp(path) && expectsList(matcher) ? 'all' : 'at'}(${pathCode(path, values)}))`;
    if (!isMatcherMap(matcher)) return `${call(`${actual}.toEqual`, [values.data(matcher)])};`;
    if (Object.keys(matcher).length === 1 && matcher.absent === true) return `${actual}.toBeUndefined();`;
    return `${call(`${actual}.toFit`, [values.matcher(matcher)])};`;
  });
}

const textCheck = (actual: string, matcher: Json | undefined, reading: string, values: Values): string[] =>
  matcher === undefined ? [] : [`${call(`expect(${actual}).toFit`, [values.textMatcher(matcher), string(reading)])};`];

const saves = (paths: Record<string, string> | undefined, values: Values): string | undefined =>
  paths && values.map(paths, (path) => pathCode(path, values));

function formField(value: Json, step: Step<'api'>, context: StepContext): string {
  if (Array.isArray(value)) return list(value.map((item) => formField(item, step, context)));
  const { values } = context;
  if (!step.multipart || !isMap(value) || typeof value.file !== 'string') return values.textMatcher(value);
  const file = values.fixed(value.file);
  return object([
    ['file', context.file(file, step)],
    ['name', value.name ? values.data(value.name) : string(basename(file))],
    ['type', value.type ? values.data(value.type) : string(typeOfFile(file))],
  ]);
}

/** The request, with its reply in a variable if any check reads that. */
function withChecks(
  sending: string,
  name: string,
  checks: (reply: string) => string[],
  context: StepContext,
): string[] {
  if (checks(name).length === 0) return [`await ${sending};`];
  const reply = context.local(name);
  return [`const ${reply} = await ${sending};`, ...checks(reply)];
}

const staying = (lines: string[], stays: string | undefined): string[] =>
  stays ? [`await throughout(${stays}, async () => ${block(lines)});`] : lines;

export function requestCode(subject: string, values: Values): string {
  const { method, path } = splitRequest(subject);
  return values.text(`${method} ${path}`, 'request');
}

export function apiCode(step: Step<'api'>, context: StepContext): string[] {
  const { values, actor } = context;
  const within = milliseconds(step.within, context);
  const stays = milliseconds(step.stays, context);
  const writes = isWrite(splitRequest(step.subject).method);
  if (writes && stays) throw new Unexportable('stays would repeat this write');
  const headers = Object.entries(step.headers ?? {}).map(([name, value]) => [name.toLowerCase(), value]);
  const sending = call(
    `${actor}.api`,
    [requestCode(step.subject, values)],
    [
      ['headers', step.headers && values.map<string>(Object.fromEntries(headers), (value) => values.text(value))],
      ['body', step.body !== undefined && values.data(step.body)],
      ['raw', step.raw !== undefined && values.text(step.raw)],
      ['form', step.form && values.map(step.form, (value) => formField(value, step, context))],
      ['multipart', step.multipart && values.map(step.multipart, (value) => formField(value, step, context))],
      ['status', step.status !== undefined && values.number(step.status)],
      ['save', saves(step.save, values)],
      ['timeout', within],
    ],
  );
  const checks = (reply: string): string[] => [
    ...Object.entries(step.header ?? {}).flatMap(([name, matcher]) =>
      textCheck(member(`${reply}.headers`, values.fixed(name).toLowerCase()), matcher, 'whole', values),
    ),
    ...jsonChecks(reply, step.json, values),
    ...(step.text === undefined ? [] : [`${call(`expect(${reply}).toSay`, [values.textMatcher(step.text)])};`]),
  ];
  const once = withChecks(sending, 'reply', checks, context);
  const times =
    step.times === undefined
      ? undefined
      : `Array.from({ length: ${values.number(step.times)} }, async () => ${block(once)})`;
  const attempt = times ? [`await Promise.all(${times});`] : once;
  if (writes || !within) return staying(attempt, stays);
  const until = `await expect(async () => ${block(attempt)}).toPass({ timeout: ${within}, intervals: [50, 250] });`;
  return [until, ...(stays ? staying(attempt, stays) : [])];
}

export function programCode(step: Step<'run'>, context: StepContext): string[] {
  const { values } = context;
  const running = call(
    'runProgram',
    ['run', list(step.subject.map((word) => values.text(word)))],
    [
      ['exit', step.exit !== undefined && values.number(step.exit)],
      ['save', saves(step.save, values)],
      ['timeout', milliseconds(step.within, context)],
    ],
  );
  const checks = (output: string): string[] => [
    ...textCheck(`${output}.text`, step.stdout, 'part', values),
    ...jsonChecks(output, step.json, values),
  ];
  return staying(withChecks(running, 'output', checks, context), milliseconds(step.stays, context));
}
