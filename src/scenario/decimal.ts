import Big from 'big.js';
import type { Json } from '../support/json.ts';

/** The exact value of a number, or of text that is one and nothing else. */
export function decimalOf(value: Json | undefined): Big | undefined {
  if (typeof value === 'number') return Number.isFinite(value) ? Big(value) : undefined;
  if (typeof value === 'bigint') return Big(String(value));
  return typeof value === 'string' && /^-?\d+(\.\d+)?$/.test(value.trim()) ? Big(value.trim()) : undefined;
}

/** Negative if `a` is the smaller. NaN unless both are numbers. */
export function compareDecimals(a: Json | undefined, b: Json | undefined): number {
  const [left, right] = [decimalOf(a), decimalOf(b)];
  return left && right ? left.cmp(right) : Number.NaN;
}

const NUMBER = /([-−][$€£]?)?(\d{1,3}(?:[, \u00a0\u202f]\d{3})+(?!\d)|\d+)(?:[.,](\d+))?/g;

/** The one number in drawn text such as `Total: $1,200.50` or `12,50 €`, as plain digits. Nothing for none or several. */
export function numberInText(text: string): string | undefined {
  const [found, second] = text.matchAll(NUMBER);
  if (!found || second) return undefined;
  const [, minus, whole = '', fraction] = found;
  const negative = minus && !/[\p{L}\d]/u.test(text[found.index - 1] ?? '');
  return `${negative ? '-' : ''}${whole.replace(/\D/g, '')}${fraction ? `.${fraction}` : ''}`;
}

/** A decimal as JSON holds it: an integer keeps every digit. */
export function jsonNumber(digits: string): number | bigint {
  return /^-?\d+$/.test(digits) && !Number.isSafeInteger(Number(digits)) ? BigInt(digits) : Number(digits);
}
