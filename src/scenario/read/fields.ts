import type { Json } from '../../support/json.ts';
import { parseDuration } from '../duration.ts';
import type { FieldType } from '../fields.ts';
import { checkJsonPath } from '../json-path.ts';
import { LIMITS } from '../limits.ts';
import { parseRequest } from '../request.ts';
import { STATES } from '../state.ts';
import { quoteYaml } from '../yaml/inline.ts';
import { knownKeys } from '../yaml/keys.ts';
import { Refusal } from '../yaml/problems.ts';
import { entriesOf, isBlank, jsonOf, textOf, type Written } from '../yaml/written.ts';
import { readMatcher } from './matchers.ts';
import type { Reading } from './reading.ts';
import { checkedText, checkName, hasVariable, readChoice, readFlag, readNumber, readWord } from './scalars.ts';
import { readTarget } from './targets.ts';

type Read = (written: Written, key: string, reading: Reading) => Json;

const oneOrList =
  (read: Read): Read =>
  (written, key, reading) =>
    written.kind === 'list' ? written.items.map((item) => read(item, key, reading)) : read(written, key, reading);

/** A map whose entries are read one by one, so that each problem in it is named. */
const mapOf =
  (example: string, read: Read, name: (key: string, line: number) => string = (key) => key): Read =>
  (written, key, reading) => {
    const entries = entriesOf(written, key, `${key}: { ${example} }`);
    if (!entries.length && key !== 'headers' && key !== 'form')
      throw new Refusal(`${key} is empty`, `Write it like ${key}: { ${example} }`);
    const readEntries = entries.flatMap(
      (entry) =>
        reading.problems.at(entry.line, () => [[name(entry.key, entry.line), read(entry.value, entry.key, reading)]]) ??
        [],
    );
    return Object.fromEntries(readEntries);
  };

/** `total` and `[0].id` mean `$.total` and `$[0].id`. */
function jsonPath(written: string): string {
  const path = written.startsWith('$') ? written : `$${/^[.[]/.test(written) ? '' : '.'}${written}`;
  if (!hasVariable(path)) checkJsonPath(path);
  return path;
}

function headerName(name: string): string {
  if (/^[\w!#$%&'*+.^`|~-]+$/.test(name) || hasVariable(name)) return name;
  throw new Refusal(`"${name}" is not a header's name`, 'Use letters, digits and hyphens.');
}

const METHODS =
  /^(?:GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS|QUERY|TRACE|PROPFIND|PROPPATCH|MKCOL|COPY|MOVE|LOCK|UNLOCK|PURGE|REPORT|SEARCH)$/;

export function readRequest(written: Written, key: string): string {
  const text = readWord(written, key);
  if (/^\{\{[^{}]*\}\}\s/.test(text)) return text;
  const { method } = parseRequest(text);
  if (!METHODS.test(method))
    throw new Refusal(`${method} is not an HTTP method`, 'Use GET, POST, PUT, PATCH, DELETE, HEAD or OPTIONS.');
  return text.replace(/^\S+\s+/, `${method} `);
}

function checkTime(text: string): void {
  if (text.startsWith('+')) parseDuration(text.slice(1));
  else if (!/^\d{4}-\d\d-\d\d/.test(text) || Number.isNaN(Date.parse(text))) {
    throw new Refusal(
      `"${text}" is not a time`,
      'Write a time such as 2030-01-31T23:59:00Z, or a step forward such as +2h.',
    );
  }
}

function checkPosition(text: string): void {
  if (/^\d{1,3}(?:\.\d+)?%(?:[ ,]+\d{1,3}(?:\.\d+)?%)?$/.test(text)) return;
  throw new Refusal(`"${text}" is not a position`, 'Write a share of the width, such as 75%.');
}

function readCommand(written: Written, key: string): Json {
  if (written.kind === 'list' && written.items.length) return written.items.map((item) => textOf(item, key));
  const words =
    written.kind === 'scalar' && written.text ? written.text.split(/\s+/).map(quoteYaml).join(', ') : 'COMMAND, ARG';
  throw new Refusal(
    'run takes a list: the program, then each argument',
    `Write run: [${words}]. No shell is involved.`,
  );
}

const formValue: Read = (written, key, reading) => {
  if (written.kind === 'map') return mapOf('file: photo.png', textOf)(written, key, reading);
  return written.kind === 'list'
    ? written.items.map((item) => formValue(item, key, reading))
    : isBlank(written)
      ? ''
      : written.text;
};

const textMatcher: Read = (written, key) => readMatcher(written, key, 'text');
const jsonMatcher: Read = (written, key) => readMatcher(written, key, 'json');

const download: Read = (written, key, { problems }) => {
  if (written.kind === 'scalar') return written.value === true ? {} : { name: textOf(written, key) };
  const entries = knownKeys(entriesOf(written, key, 'download: { name: report.csv }'), ['name', 'text'], {
    problems,
    of: key,
  });
  return Object.fromEntries([...entries].map(([name, { value }]) => [name, readMatcher(value, name, 'text')]));
};

const state: Read = (written, key) => {
  const text = textOf(written, key);
  if (hasVariable(text) || written.kind !== 'scalar') return text;
  const [, not = '', word = ''] = /^(not[ -])?(.*)$/is.exec(text) ?? [];
  return `${not && 'not '}${readChoice({ ...written, text: word }, key, STATES)}`;
};

const status: Read = (written, key) => {
  if (!/^[1-5]xx$/i.test(textOf(written, key))) return readNumber(written, key, 100, 599);
  throw new Refusal(`${key} must be a number or a list of them`, 'Name each status that is right, such as [400, 422].');
};

export const READERS: Record<FieldType, Read> = {
  text: textOf,
  texts: oneOrList(textOf),
  word: readWord,
  name: (written, key) => checkName(readWord(written, key), written.line),
  flag: readFlag,
  yes: (written, key) => isBlank(written) || readChoice(written, key, ['true']) === 'true',
  number: (written, key) =>
    key === 'status'
      ? readNumber(written, key, 100, 599)
      : key === 'times'
        ? readNumber(written, key, 1, LIMITS.times)
        : readNumber(written, key),
  status: oneOrList(status),
  duration: (written, key) => checkedText(written, key, parseDuration),
  time: (written, key) => checkedText(written, key, checkTime),
  position: (written, key) => checkedText(written, key, checkPosition),
  target: (written, key, reading) => readTarget(textOf(written, key), reading),
  path: readWord,
  request: readRequest,
  script: readWord,
  states: oneOrList(state),
  command: readCommand,
  value: jsonOf,
  headers: mapOf('Accept: text/csv', textOf, headerName),
  form: mapOf('name: Ann', formValue),
  saves: mapOf('id: $.id', (written, key) => jsonPath(readWord(written, key)), checkName),
  matcher: jsonMatcher,
  countMatcher: (written, key) => readMatcher(written, key, 'number'),
  textMatcher,
  pathMatcher: textMatcher,
  textMatchers: mapOf('name: value', textMatcher),
  jsonMatchers: mapOf('$.total: 90', jsonMatcher, jsonPath),
  download,
};
