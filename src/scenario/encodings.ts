import { QaError } from '../support/errors.ts';
import { stringifyJson } from '../support/json.ts';
import type { Encode } from './variables.ts';

// How a variable's value is written into each little language, so that it arrives unchanged.

/** The quote that is still open at the end of `text`. */
function openQuote(text: string, quotes: string): string | undefined {
  let open: string | undefined;
  for (const [token] of text.matchAll(/\\.|["'`]/gs)) {
    if (token === open) open = undefined;
    else if (!open && quotes.includes(token)) open = token;
  }
  return open;
}

const inQuotes = (text: string, quote: string): string =>
  JSON.stringify(text).slice(1, -1).replaceAll('\\"', '"').replaceAll(quote, `\\${quote}`);

export const inPath: Encode = (text, before) => {
  if (!before.trim()) return text;
  if (/^\.\.?$/.test(text) && /^[^?#]*\/$/.test(before)) {
    throw new QaError('variable', `the value "${text}" cannot stand in a path`, 'Send it in the query or the body.');
  }
  return encodeURIComponent(text.toWellFormed()).replaceAll('*', '%2A');
};

/** After the method comes the path; after that, a status. */
export const inRequest: Encode = (text, before, value) => inPath(text, before.replace(/^\s*[a-z]+\s+/i, ''), value);

export const inTarget: Encode = (text, before) => {
  const quote = openQuote(before, `"'`);
  return quote ? text.replaceAll('\\', '\\\\').replaceAll(quote, `\\${quote}`) : text;
};

export const inPattern: Encode = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

export const inJsonPath: Encode = (text, before, value) => {
  const quote = openQuote(before, `"'`);
  if (quote) return inQuotes(text, quote);
  return /[=<>]\s*$/.test(before) ? stringifyJson(value) : text;
};

export const inScript: Encode = (text, before, value) => {
  const quote = openQuote(before, '"\'`');
  if (!quote) return stringifyJson(value);
  return quote === '`' ? inQuotes(text, quote).replaceAll('$', '\\$') : inQuotes(text, quote);
};
