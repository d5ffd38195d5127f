import Big from 'big.js';
import { QaError } from '../support/errors.ts';
import { type Json, stringifyJson } from '../support/json.ts';
import { decimalOf, jsonNumber, numberInText } from './decimal.ts';
import type { Expression } from './template.ts';

const DAY_MS = 86_400_000;

/**
 * The value of a sum, in exact decimals and with the type of its first variable. `text` has as many decimal places as
 * the operands: 19.90 - 10 is 9.90.
 */
export function calculate(
  expression: Expression,
  first: Json,
  lookUp: (name: string) => Json,
): { value: Json; text: string } {
  if (typeof first === 'string' && /^\d{4}-\d\d-\d\d$/.test(first)) {
    const text = shiftDate(expression, first);
    return { value: text, text };
  }
  const start = digitsOf(first, expression);
  let sum = Big(start);
  let places = placesOf(start);
  for (const { operator, operand } of expression.terms) {
    const digits = digitsOf(/^-?\d/.test(operand) ? operand : lookUp(operand), expression);
    sum = operator === '+' ? sum.plus(digits) : operator === '-' ? sum.minus(digits) : sum.times(digits);
    places = Math.max(places, placesOf(digits), placesOf(sum.toFixed()));
  }
  const text = sum.toFixed(places);
  return { value: typeof first === 'string' ? text : jsonNumber(sum.toFixed()), text };
}

const placesOf = (digits: string): number => digits.split('.')[1]?.length ?? 0;

function digitsOf(value: Json, { written }: Expression): string {
  const digits = typeof value === 'string' ? numberInText(value) : decimalOf(value)?.toFixed();
  if (digits !== undefined && !/^\d+[dw]$/.test(String(value))) return digits;
  const cause = `${written} needs a number, and got ${stringifyJson(value)}`;
  throw new QaError('variable', cause, 'Save a value that holds one number.');
}

function shiftDate({ written, terms }: Expression, date: string): string {
  const days = terms.map(({ operator, operand }) => {
    const [, count, unit] = /^(\d{1,5})([dw])$/.exec(operand) ?? [];
    return operator === '*' ? Number.NaN : Number(`${operator}${count}`) * (unit === 'w' ? 7 : 1);
  });
  const shifted = new Date(days.reduce((time, count) => time + count * DAY_MS, Date.parse(date)));
  if (!Number.isNaN(shifted.getTime())) return shifted.toISOString().slice(0, 10);
  throw new QaError(
    'variable',
    `${written} is not a date`,
    'Add days or weeks, such as {{today + 30d}} or {{today - 2w}}.',
  );
}
