import { isSecretName } from './names.ts';
import { isPlaceholder } from './placeholders.ts';

/** Where a text holds a secret. */
export interface Span {
  start: number;
  end: number;
  kind: string;
  /** Quotes to put around the mask, where the secret was a bare number in JSON. */
  quote?: string;
}

/** A pattern's last group is the secret. */
interface Shape {
  kind: string;
  pattern: RegExp;
  holds?: (found: RegExpExecArray) => boolean;
}

const looksRandom = (text: string): boolean =>
  /\d/.test(text) && /[a-z]/i.test(text) && !/^(?:[a-z]+[-_]){3}/.test(text);
const secretOf = (found: RegExpExecArray): string => found.at(-1) ?? '';

const SHAPES: Shape[] = [
  { kind: 'private key', pattern: /-----BEGIN [A-Z ]*PRIVATE KEY-----((?:[\w+/=\s\\:,]|-(?!----)){20,})/g },
  { kind: 'JWT', pattern: /\b(eyJ[\w-]{8,}\.[\w-]{2,}\.[\w-]*)/g },
  {
    kind: 'access token',
    pattern:
      /\b((?:gh[pousr]_|github_pat_|gl(?:pat|ptt|rt|dt)-|xox[abeprs]-|[sr]k_(?:live|test)_|sk-(?:ant|proj)-|npm_(?=[A-Za-z\d]{36})|lin_api_|ATATT|AIza)[\w-]{16,}|(?:AKIA|ASIA)[A-Z\d]{16}\b)/g,
    holds: (found) => !/x{8}/i.test(secretOf(found)),
  },
  {
    kind: 'authorization',
    pattern: /\b(?:[Bb]earer|[Tt]oken)(?: |%20)([\w.~+/=-]{16,})/g,
    holds: (found) => looksRandom(secretOf(found)),
  },
  {
    kind: 'authorization',
    pattern: /\bBasic(?: |%20)([A-Za-z\d+/]{4,}={0,2})/g,
    holds: (found) =>
      /^[^\p{C}\ufffd:]*:[^\p{C}\ufffd]*$/u.test(Buffer.from(secretOf(found), 'base64').toString()) &&
      found[0].length > 12,
  },
  { kind: 'password in a URL', pattern: /:\\*\/\\*\/[^\s:/?#@"']{0,200}:([^\s/?#"'\\]{1,200})(?=@[\w[])/g },
  {
    kind: 'one-time link',
    pattern: /(?:[?&]|&amp;|\\u0026)(?:code|key|sig|signature|ticket|hash|auth|X-Amz-Signature)=([\w.~%-]{20,})/g,
    holds: (found) => looksRandom(secretOf(found)),
  },
  {
    kind: 'one-time link',
    pattern:
      /\/[a-z_-]{0,20}(?:reset|verify|confirm|activate|magic|invite|recover)[a-z_-]{0,20}\\*\/(?:\w{1,8}\/)?([\w.~-]{16,})/g,
    holds: (found) => looksRandom(secretOf(found)),
  },
  {
    kind: 'secret in a form',
    pattern: /\bname=\\*"([\w.-]{1,40})\\*"[^<>]{0,80}? (?:value|content)=\\*"([^"\\]+)/g,
    holds: (found) => isSecretName(found[1] ?? ''),
  },
];

/** The end of a key that may be a secret's, and what parts it from its value. */
const KEY_END =
  /(?:pass|pwd|secret|token|key|credential|authorization|cookie|jwt|otp|cv[vc]|[cx]srf|sess(?:ion)?id)[\w\]%-]{0,20}?(\\*["']\s?:\s*|:[ \t]+| ?=(?![=>]) ?|%3D|%22%3A)/gi;
const OPENING_QUOTE = /^(?:\\*["']|%22)/;

/** Most captured text is short and holds nothing, and `matchAll` copies its pattern each time. */
const matchesOf = (pattern: RegExp, text: string): Iterable<RegExpExecArray> =>
  text.search(pattern) < 0 ? [] : text.matchAll(pattern);

/** Secrets that their shape or their key gives away. Spans may overlap. */
export function findSecrets(text: string): Span[] {
  const spans: Span[] = [];
  for (const { kind, pattern, holds } of SHAPES) {
    for (const found of matchesOf(pattern, text)) {
      const end = found.index + found[0].length;
      if (!isPlaceholder(secretOf(found)) && (holds?.(found) ?? true))
        spans.push({ start: end - secretOf(found).length, end, kind });
    }
  }
  for (const { 0: tail, 1: separator = '', index } of matchesOf(KEY_END, text)) {
    const keyEnd = index + tail.length - separator.length;
    const before = text.slice(Math.max(0, index - 40), index).replace(/\\[nrt]|%[\dA-F]{2}/g, ' ');
    const key = (/[\w-]*$/.exec(before)?.[0] ?? '') + text.slice(index, keyEnd);
    if (isSecretName(key)) spans.push(...valueSpans(text, index + tail.length, key, separator));
  }
  return spans;
}

function valueSpans(text: string, at: number, key: string, separator: string): Span[] {
  const rest = text.slice(at, at + 8000).replace(/\n.*/s, '');
  const quote = OPENING_QUOTE.exec(rest)?.[0] ?? '';
  const start = at + quote.length;
  const isHeader = /(?:cookie|authorization)$/i.test(key);
  const value = quote ? upToQuote(rest.slice(quote.length), quote) : bareValue(rest, separator, isHeader);
  if (isHeader)
    return headerSpans(key, value).map((span) => ({ ...span, start: span.start + start, end: span.end + start }));
  if (isPlaceholder(value)) return [];
  const keyQuote = quote ? undefined : /^\\*"/.exec(separator)?.[0];
  return [{ start, end: start + value.length, kind: `value of ${key}`, quote: keyQuote }];
}

/** A quote with more backslashes than the opening one belongs to the value. */
function upToQuote(text: string, quote: string): string {
  if (quote === '%22') return text.split(/(?<!%5C)%22/)[0] ?? '';
  const level = quote.length;
  for (const { 0: run, index } of text.matchAll(/\\+["']?|["']/g)) {
    if (run.at(-1) === quote.at(-1) && run.length % (level * 2) === level)
      return text.slice(0, index + run.length - level);
  }
  return text;
}

function bareValue(text: string, separator: string, isHeader: boolean): string {
  if (/["']|%22/.test(separator)) return /^\d*/.exec(text)?.[0] ?? '';
  if (isHeader) return text.split(/["']|\\[nr"]/)[0] ?? '';
  const value =
    /^(?:\{\{.*?\}\}|\$\{.*?\}|<[^<>]*>|(?!%26|\\[nru"])[^\s&"'`<>])*/.exec(text)?.[0].replace(/[,;)]+$/, '') ?? '';
  if (!separator.includes(':') && !separator.includes(' ')) return value;
  // After a colon or a spaced = it may be prose or code: "Password: forgotten?", token = read(file).
  return /^[[{]|\(|^[\p{L}.-]*[.?!:]?$/u.test(value) || value.length < 5 ? '' : value;
}

/** The secret parts of a header's value. A scheme, the names of cookies and their attributes stay readable. */
export function headerSpans(name: string, value: string): Span[] {
  const isCookie = /cookie$/i.test(name);
  const pattern = !isCookie
    ? /^\s*(?:(?:Basic|Bearer|Token|Digest|OAuth|ApiKey) +)?(.*\S)/gi
    : /set.?cookie$/i.test(name)
      ? /(?:^|\n|, (?=[\w.-]+=))[^=;\n]+=([^;\n,]*)/g
      : /(?:^|;)[^=;]+=([^;\s]*)/g;
  return [...value.matchAll(pattern)]
    .filter(
      (found) => !isPlaceholder(secretOf(found)) && (isCookie || !/^(?:basic|bearer|token)$/i.test(secretOf(found))),
    )
    .map((found) => ({
      start: found.index + found[0].length - secretOf(found).length,
      end: found.index + found[0].length,
      kind: isCookie ? 'cookie' : 'authorization',
    }));
}
