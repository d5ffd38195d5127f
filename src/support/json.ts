import { parse, stringify } from 'lossless-json';

/** JSON in which an integer too large for a double is a `bigint`, and keeps every digit. */
export type Json = null | boolean | number | bigint | string | Json[] | { [key: string]: Json };

const exactNumber = (text: string): number | bigint =>
  /^-?\d+$/.test(text) && !Number.isSafeInteger(Number(text)) ? BigInt(text) : Number(text);

export function parseJson(text: string): Json {
  return /\d{16}/.test(text) ? (parse(text, null, exactNumber) as Json) : JSON.parse(text);
}

export function stringifyJson(value: unknown, indent?: number): string {
  try {
    return JSON.stringify(value, null, indent);
  } catch {
    return stringify(value, null, indent) ?? 'null';
  }
}
