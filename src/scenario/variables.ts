import { randomInt } from 'node:crypto';
import type { Secrets } from '../secrets/secrets.ts';
import { QaError } from '../support/errors.ts';
import { type Json, stringifyJson } from '../support/json.ts';
import { calculate } from './arithmetic.ts';
import { isMap } from './compare.ts';
import { suggestion } from './spelling.ts';
import { type Expression, LITERAL_BRACES, namesIn, parseTemplate, soleExpression } from './template.ts';

/** What variables stand for in one run of a scenario. Values in `vars` are final: they are never filled again. */
export interface Scope {
  vars: Record<string, Json>;
  secrets: Secrets;
  now: Date;
  /** Where `{{today}}` is reckoned. UTC by default. */
  timezone?: string;
  /** Variables as a file wrote them. Each is filled when it is used, since it may refer to what a step saves. */
  declared?: Record<string, Json>;
}

/** It starts with a letter, so that it is never taken for a number. */
export function newUid(): string {
  const alphabet = 'abcdefghijklmnopqrstuvwxyz0123456789';
  return Array.from({ length: 10 }, (_, index) => alphabet[randomInt(index ? 36 : 26)]).join('');
}

/** A scope with a fresh `uid`. */
export function scopeFor(vars: Record<string, Json>, secrets: Secrets, now = new Date(), timezone?: string): Scope {
  const final = Object.entries(vars).filter(([, value]) => !stringifyJson(value).includes('{{'));
  return { vars: { uid: newUid(), ...Object.fromEntries(final) }, declared: vars, secrets, now, timezone };
}

/** The names of the secrets that any data refers to. */
export const secretsOf = (data: unknown): string[] => [
  ...new Set(namesIn(data).flatMap((name) => (name.startsWith('secret.') ? [name.slice('secret.'.length)] : []))),
];

/** Writes a value into its place. `before` is the text so far. */
export type Encode = (text: string, before: string, value: Json) => string;

export function fillText(text: string, scope: Scope, encode: Encode = (plain) => plain): string {
  if (!text.includes('{{')) return text;
  return parseTemplate(text).reduce<string>((before, piece) => {
    if (typeof piece === 'string') return before + piece;
    const { value, text: plain = asText(value) } = evaluate(piece, scope);
    return before + encode(plain, before, value);
  }, '');
}

/** Fills every string and key. A string that is exactly one variable keeps that variable's type. */
export function fillValue(value: Json, scope: Scope): Json {
  if (typeof value === 'string') {
    const sole = soleExpression(value);
    return sole ? evaluate(sole, scope).value : fillText(value, scope);
  }
  if (Array.isArray(value)) return value.map((item) => fillValue(item, scope));
  if (!isMap(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [fillText(key, scope), fillValue(item, scope)]));
}

const asText = (value: Json): string => (typeof value === 'object' ? stringifyJson(value) : String(value));

function evaluate(expression: Expression, scope: Scope): { value: Json; text?: string } {
  const value = lookUp(expression.name, scope);
  return expression.terms.length ? calculate(expression, value, (name) => lookUp(name, scope)) : { value };
}

function lookUp(name: string, scope: Scope): Json {
  const [head = '', ...members] = name.split('.');
  if (head === 'secret') return secret(members.join('.'), scope);
  return members.reduce(
    (value, member) => {
      const found = typeof value === 'object' && value && Object.hasOwn(value, member);
      if (found) return (value as Record<string, Json>)[member] ?? null;
      throw new QaError('variable', `{{${name}}}: the value has no ${member}`, `Check what ${head} holds.`);
    },
    variable(head, scope),
  );
}

function variable(name: string, scope: Scope): Json {
  if (Object.hasOwn(scope.vars, name)) return scope.vars[name] ?? null;
  const { [name]: written = null, ...others } = scope.declared ?? {};
  if (Object.hasOwn(scope.declared ?? {}, name)) return fillValue(written, { ...scope, declared: others });
  if (name === 'today') return today(scope);
  const remedy = suggestion(name, Object.keys({ ...scope.vars, ...others }), `Or save it first. ${LITERAL_BRACES}`);
  throw new QaError('variable', `{{${name}}} has no value`, remedy);
}

function today({ now, timezone = 'UTC' }: Scope): string {
  return timezone === 'UTC' ? now.toISOString().slice(0, 10) : now.toLocaleDateString('sv-SE', { timeZone: timezone });
}

function secret(name: string, scope: Scope): string {
  const value = scope.secrets.get(name);
  if (value !== undefined) return value;
  const remedy = `Set ${name} in the environment, or in the profile's secrets file.`;
  throw new QaError('secret-missing', `the secret ${name} is not set`, remedy);
}
