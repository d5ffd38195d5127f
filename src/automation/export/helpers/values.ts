import { dirname, join } from 'node:path';
import { test } from '@playwright/test';
import { jsonNumber, numberInText } from '../../../scenario/decimal.ts';
import { inJsonPath, inPattern, inScript } from '../../../scenario/encodings.ts';
import type { Json } from '../../../support/json.ts';

export function secret(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`Set the environment variable ${name}.`);
  return value;
}

/** A member of a value. One that is missing is an error: a check that expects `undefined` would check nothing. */
export function present<T>(member: T): T {
  if (member === undefined) throw new Error('The value has no such member.');
  return member;
}

export function basicAuth(user: string, password: string): string {
  return `Basic ${Buffer.from(`${user}:${password}`).toString('base64')}`;
}

export function fileBesideSpec(path: string): string {
  return join(dirname(test.info().file), path);
}

/** An integer too large for a double becomes a bigint, and keeps every digit. */
export function parseJson(text: string): Json {
  const marked = text.replace(/"(?:[^"\\]|\\.)*"|-?\d[\d.eE+-]*/g, (token) =>
    /^-?\d{16,}$/.test(token) ? `{"$integer":"${token}"}` : token,
  );
  return JSON.parse(marked, (_, value) => (value?.$integer ? jsonNumber(value.$integer) : value));
}

export function stringifyJson(value: unknown): string {
  const marked = JSON.stringify(value, (_, item) => (typeof item === 'bigint' ? { $integer: String(item) } : item));
  return marked.replace(/\{"\$integer":"(-?\d+)"\}/g, '$1');
}

export function textOf(value: unknown): string {
  return typeof value === 'object' ? stringifyJson(value) : String(value);
}

export function digitsIn(value: unknown): string {
  const digits = typeof value === 'string' ? numberInText(value) : String(value);
  if (!digits || !/^-?[\d.]+$/.test(digits)) throw new Error(`${textOf(value)} is not one number`);
  return digits;
}

/** Negative if `a` is the smaller. NaN unless both are numbers. */
export function compareDecimals(a: Json | undefined, b: Json | undefined): number {
  const digits = [a, b].map((value) => (typeof value === 'object' ? '' : String(value).trim()));
  if (!digits.every((one) => /^-?\d+(\.\d+)?$/.test(one))) return Number.NaN;
  return Number(amount(digits[0], '-', digits[1]));
}

/** Exact decimal arithmetic from left to right, with the operands' decimal places: 19.90 - 10 is 9.90. */
export function amount(first: unknown, ...terms: unknown[]): string {
  if (terms.length === 0) return digitsIn(first);
  const [operator, operand, ...rest] = terms;
  const sides = [first, operand].map((value) => digitsIn(value).split('.'));
  const places = Math.max(...sides.map(([, fraction = '']) => fraction.length));
  const [a = 0n, b = 0n] = sides.map(([whole, fraction = '']) => BigInt(whole + fraction.padEnd(places, '0')));
  const [units, scale] = operator === '*' ? [a * b, 2 * places] : [operator === '+' ? a + b : a - b, places];
  const digits = `${units < 0n ? -units : units}`.padStart(scale + 1, '0');
  const point = digits.length - scale;
  const fraction = digits.slice(point).replace(/0+$/, '').padEnd(places, '0');
  return amount(`${units < 0n ? '-' : ''}${digits.slice(0, point)}${fraction && `.${fraction}`}`, ...rest);
}

/** An exact sum, with the type of its first operand. */
export function sum(first: unknown, ...terms: unknown[]): string | number | bigint {
  const digits = amount(first, ...terms);
  return typeof first === 'string' ? digits : jsonNumber(digits.replace(/\.0+$/, ''));
}

export function today(timeZone = 'UTC'): string {
  return new Date().toLocaleDateString('sv-SE', { timeZone });
}

export function addDays(date: string, days: number): string {
  return new Date(Date.parse(date) + days * 86_400_000).toISOString().slice(0, 10);
}

/** A tag for template strings that escapes each value for its place. */
export function escaping(encode: (text: string, before: string, value: Json) => string) {
  return ([start = '', ...parts]: TemplateStringsArray, ...values: Json[]): string =>
    values.reduce<string>(
      (before, value, index) => before + encode(textOf(value), before, value) + parts[index],
      start,
    );
}

/** A value that starts the address is taken as a path; any other arrives unchanged. */
export const address = escaping((text, before) => {
  if (/^\.\.?$/.test(text) && /^[^?#]*\/$/.test(before)) throw new Error(`"${text}" cannot stand in a path`);
  return /^([A-Z]+ )?$/.test(before) ? text : encodeURIComponent(text).replaceAll('*', '%2A');
});

export const jsonPath = escaping((...args) => inJsonPath(...args));

export const regexSource = escaping((...args) => inPattern(...args));

export const pageScript = escaping((...args) => inScript(...args));

/** Repeats checks that must hold now, and for as long as `ms`. */
export async function throughout(ms: number, checks: () => Promise<unknown>): Promise<void> {
  await checks();
  for (const end = Date.now() + ms; Date.now() < end; await checks()) await sleep(50);
}

export function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** The first result that is truthy, or the one for which the time was up. */
export async function waitFor<T>(ms: number, attempt: (late: boolean) => Promise<T> | T): Promise<T> {
  for (const end = Date.now() + ms; ; await sleep(25)) {
    const late = Date.now() >= end;
    const result = await attempt(late);
    if (result || late) return result;
  }
}
