import { QaError } from '../support/errors.ts';
import { isMap } from './compare.ts';

/** `{{name}}`, or a sum such as `{{total - 10}}` or `{{today + 30d}}`. */
export interface Expression {
  written: string;
  /** A variable, perhaps with members: `cart`, `user.name`, `secret.TOKEN`. */
  name: string;
  terms: { operator: '+' | '-' | '*'; operand: string }[];
}

const PLACE = /\{\{\{\{|\{\{([^{}]*)\}\}/g;
const WORD = String.raw`[\p{L}_][\p{L}\d_]*(?:-\p{L}[\p{L}\d_]*)*`;
const NAME = String.raw`${WORD}(?:\.(?:${WORD}|\d+))*`;
const TERM = String.raw`\s*([-+*])\s*(-?\d+(?:\.\d+)?[dw]?|${NAME})`;
const EXPRESSION = new RegExp(String.raw`^\s*(${NAME})((?:${TERM})*)\s*$`, 'u');
const TERMS = new RegExp(TERM, 'gu');
const VARIABLE_NAME = new RegExp(`^${WORD}$`, 'u');

export const LITERAL_BRACES = 'For the two braces themselves, write {{{{.';

export const isVariableName = (name: string): boolean => VARIABLE_NAME.test(name);

/** Text written so that nothing in it is taken for a variable. */
export const literal = (text: string): string => text.replaceAll('{{', '{{{{');

/** A string as its literal pieces and its expressions, in order. */
export function parseTemplate(text: string): (string | Expression)[] {
  const pieces: (string | Expression)[] = [];
  let from = 0;
  for (const { 0: written, 1: inside, index } of text.matchAll(PLACE)) {
    pieces.push(text.slice(from, index), inside === undefined ? '{{' : parseExpression(written, inside));
    from = index + written.length;
  }
  return [...pieces, text.slice(from)].filter((piece) => piece !== '');
}

function parseExpression(written: string, inside: string): Expression {
  const [, name, rest = ''] = EXPRESSION.exec(inside) ?? [];
  if (!name) {
    const remedy = `Write {{name}}, {{name + 1}}, {{today + 30d}} or {{secret.NAME}}. ${LITERAL_BRACES}`;
    throw new QaError('variable', `${written} is not a variable`, remedy);
  }
  const terms = [...rest.matchAll(TERMS)].map(([, operator, operand = '']) => ({ operator: operator as '+', operand }));
  return { written, name, terms };
}

/** The expression of a string that is exactly one. */
export function soleExpression(text: string): Expression | undefined {
  if (!text.startsWith('{{')) return undefined;
  const [first, second] = parseTemplate(text);
  return typeof first === 'object' && second === undefined ? first : undefined;
}

/** The names that the strings and keys of any data refer to, such as `cart` or `secret.TOKEN`. Sources are skipped. */
export function namesIn(data: unknown): string[] {
  if (typeof data === 'string') {
    if (!data.includes('{{')) return [];
    const expressions = parseTemplate(data).filter((piece) => typeof piece === 'object');
    const names = expressions.flatMap(({ name, terms }) => [name, ...terms.map(({ operand }) => operand)]);
    return names.filter((name) => !/^-?\d/.test(name)).map((name) => name.replace(/(?<!^secret)\..*/, ''));
  }
  if (typeof data !== 'object' || data === null) return [];
  const entries = Object.entries(data).filter(([key, value]) => !(key === 'source' && isSource(value)));
  return entries.flatMap(([key, value]) => [...namesIn(key), ...namesIn(value)]);
}

const isSource = (value: unknown): boolean => isMap(value) && 'file' in value && 'line' in value && 'text' in value;
