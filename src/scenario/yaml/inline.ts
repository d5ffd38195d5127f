import type { Json } from '../../support/json.ts';
import { isMap } from '../compare.ts';

const UNPRINTABLE = /[\p{Cc}\p{Cs}\u2028\u2029\ufeff\ufffe\uffff]/gu;
const NOT_TEXT = /^(?:true|false|null|~|<<|[-+]?\.?\d[\d._]*(?:e[-+]?\d+)?|0[xo][\da-f]+|[-+]?\.(?:inf|nan))$/i;
const BREAKS_ANYWHERE = /^$|^[\s\-?:,[\]{}#&*!|>'"%@`.]|[\s:]$|:\s|\s#/;

/** A value as YAML on one line, with quotes only where they are needed. Inside braces (`flow`) more text needs them. */
export function inlineYaml(value: Json, context: 'block' | 'flow' = 'flow'): string {
  if (typeof value === 'string') return isPlain(value, context) ? value : quoteYaml(value);
  if (Array.isArray(value)) return `[${value.map((item) => inlineYaml(item)).join(', ')}]`;
  if (!isMap(value)) return String(value);
  const pairs = Object.entries(value).map(([key, item]) => `${inlineYaml(key)}: ${inlineYaml(item)}`);
  return pairs.length ? `{ ${pairs.join(', ')} }` : '{}';
}

function isPlain(text: string, context: 'block' | 'flow'): boolean {
  if (BREAKS_ANYWHERE.test(text) || NOT_TEXT.test(text) || text.search(UNPRINTABLE) >= 0) return false;
  const unpaired = /["']/.test(text.replace(/(?<=[\s~])"[^"\\]*"|\b'\b/g, ''));
  return !unpaired && (context === 'block' || !/[,[\]{}]/.test(text));
}

export function quoteYaml(text: string): string {
  if (/["\\]/.test(text) && text.search(UNPRINTABLE) < 0) return `'${text.replaceAll("'", "''")}'`;
  return JSON.stringify(text).replace(UNPRINTABLE, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
