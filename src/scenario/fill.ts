import { QaError } from '../support/errors.ts';
import { type Json, stringifyJson } from '../support/json.ts';
import { isMap, type JsonMap } from './compare.ts';
import { decimalOf, numberInText } from './decimal.ts';
import { inJsonPath, inPath, inPattern, inRequest, inScript, inTarget } from './encodings.ts';
import type { FieldType } from './fields.ts';
import { fieldsOf } from './kinds.ts';
import { isMatcherMap } from './matcher.ts';
import type { Step } from './step.ts';
import { soleExpression } from './template.ts';
import { type Encode, fillText, fillValue, type Scope } from './variables.ts';

type Fill = (value: Json, scope: Scope) => Json;

/** The step with its variables filled in. It throws a `QaError` with the code `secret-missing` or `variable`. */
export function fillStep<S extends Step>(step: S, scope: Scope): S {
  const filled: Record<string, unknown> = { ...step };
  const fields = fieldsOf(step.kind);
  for (const [key, value] of Object.entries(filled)) {
    const field = fields.get(key);
    if (field && value !== undefined) filled[key] = FILLS[field.type](value as Json, scope);
  }
  return filled as S;
}

const encoded =
  (encode?: Encode): Fill =>
  (value, scope) =>
    typeof value === 'string' ? fillText(value, scope, encode) : value;
const text = encoded();
const kept: Fill = (value) => value;

/** Fills the texts in lists and maps. A string that is one variable may give a list. */
const texts: Fill = (value, scope) => {
  if (Array.isArray(value)) return value.map((item) => texts(item, scope));
  if (isMap(value)) return entries(text, texts)(value, scope);
  const whole = fillValue(value, scope);
  return Array.isArray(whole) ? whole.map(String) : text(value, scope);
};

const number: Fill = (value, scope) => {
  if (Array.isArray(value)) return value.map((item) => number(item, scope));
  const filled = fillValue(value, scope);
  if (Array.isArray(filled)) return filled.map(Number);
  const found = decimalOf(typeof filled === 'string' ? numberInText(filled) : filled);
  if (found) return found.toNumber();
  throw new QaError('variable', `${value} must be a number, and is ${stringifyJson(filled)}`, 'Save one number in it.');
};

function entries(key: Fill, item: Fill): Fill {
  return (map, scope) =>
    Object.fromEntries(Object.entries(map as JsonMap).map(([name, value]) => [key(name, scope), item(value, scope)]));
}

function matcher(literal: Fill): Fill {
  const fill: Fill = (value, scope) => {
    if (!isMatcherMap(value)) {
      if (Array.isArray(value) && literal === texts) return value.map((item) => fill(item, scope));
      const filled = literal(value, scope);
      // What a variable holds is data, even where its keys are a matcher's words.
      return isMatcherMap(filled) ? { equals: filled } : filled;
    }
    const operands = Object.entries(value).map(([word, operand]): [string, Json] => {
      if (word === 'not' || word === 'every') return [word, fill(operand, scope)];
      if (word === 'length') return [word, matcher(number)(operand, scope)];
      if (word === 'matches')
        return [word, encoded(soleExpression(String(operand)) ? undefined : inPattern)(operand, scope)];
      return [word, (word === 'equals' || word === 'contains' ? literal : fillValue)(operand, scope)];
    });
    return Object.fromEntries(operands);
  };
  return fill;
}

const FILLS: Record<FieldType, Fill> = {
  text,
  texts,
  word: kept,
  name: kept,
  flag: kept,
  yes: kept,
  number,
  status: number,
  duration: text,
  time: text,
  position: text,
  target: encoded(inTarget),
  path: encoded(inPath),
  request: encoded(inRequest),
  script: encoded(inScript),
  states: texts,
  command: (words, scope) => (words as string[]).map((word) => text(word, scope)),
  value: fillValue,
  headers: entries(text, text),
  form: texts,
  saves: entries(kept, encoded(inJsonPath)),
  matcher: matcher(fillValue),
  countMatcher: matcher(number),
  textMatcher: matcher(texts),
  pathMatcher: matcher(encoded(inPath)),
  textMatchers: entries(text, matcher(texts)),
  jsonMatchers: entries(encoded(inJsonPath), matcher(fillValue)),
  download: entries(kept, matcher(texts)),
};
