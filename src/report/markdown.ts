import { oneLine } from '../support/text.ts';

// Each function takes text from a user, a page or a reply, and gives Markdown that reads back as that same text.

/** Control characters and direction overrides would hide or reorder what a reader sees, so they are spelled out. */
export const visible = (raw: string): string =>
  raw
    .toWellFormed()
    .replace(/\r\n?/g, '\n')
    .replace(
      /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu,
      (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
    );

const MARKUP = /[\\`*[\]<|~]|&(?=#?\w+;)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu;

function escapeWord(word: string): string {
  const escaped = word.replace(MARKUP, '\\$&');
  // A bare address becomes a link, inside which backslashes would show.
  return escaped === word ? word : escaped.replace(/:(?=\/\/)|(?<=www)\./gi, '\\$&');
}

/** One line of plain text. */
export function text(raw: string): string {
  const line = oneLine(visible(raw));
  const words = line.split(' ').map(escapeWord).join(' ');
  // Forges read text between two dollar signs as a formula.
  return (/\$.*\S\$/.test(line) ? words.replaceAll('$', '\\$') : words)
    .replace(/^[#>+=-]/, '\\$&')
    .replace(/^(\d+)([.)])(?= |$)/, '$1\\$2')
    .replace(/ (#+)$/, ' \\$1');
}

const ticksAround = (raw: string, least: number): string =>
  '`'.repeat((raw.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));

/** A code span. Spaces are kept, because a check may differ by nothing else. */
export function code(raw: string): string {
  const line = visible(raw).replaceAll('\n', ' ') || '""';
  const ticks = ticksAround(line, 1);
  const pad = /^[` ]|[` ]$/.test(line) && /[^ ]/.test(line) ? ' ' : '';
  return `${ticks}${pad}${line}${pad}${ticks}`;
}

/** A block that is shown as it is. */
export function fence(raw: string, language = 'text'): string {
  const ticks = ticksAround(raw, 3);
  return `${ticks}${language}\n${visible(raw).replace(/\n+$/, '')}\n${ticks}`;
}

/** A path as it stands in a link. */
export const destination = (path: string): string =>
  path.replace(/[\s%()<>[\]|\\"'`#?&]/g, (char) =>
    /[()']/.test(char) ? `%${char.charCodeAt(0).toString(16)}` : encodeURIComponent(char),
  );

/** A link to a web address or to a relative path. Any other scheme is shown and not linked. */
export function link(label: string, target: string): string {
  if (/^https?:\/\//i.test(target)) return `[${text(label)}](${target.replace(/[\s()<>|\\]/g, destination)})`;
  return /^[a-z][\w+.-]*:/i.test(target) ? text(label) : `[${text(label)}](${destination(target)})`;
}

// From here on the arguments are Markdown already.

/** A bar ends a cell even inside a code span, unless an odd number of backslashes stands before it. */
export const row = (cells: string[]): string =>
  `| ${cells.map((cell) => cell.replace(/(?<!\\)((?:\\\\)*)\|/g, '$1\\|')).join(' | ')} |`;

export const tableHead = (head: string[]): string => `${row(head)}\n|${'---|'.repeat(head.length)}`;

/** Empty when there are no rows. */
export const table = (head: string[], rows: string[][]): string =>
  rows.length ? [tableHead(head), ...rows.map(row)].join('\n') : '';

/** What a view leaves out may be passed as it is: `false`, `undefined` or an empty string. */
export type Part = string | false | undefined;

export const blocks = (...parts: Part[]): string => parts.filter(Boolean).join('\n\n');

export const joined = (separator: string, ...parts: Part[]): string => parts.filter(Boolean).join(separator);

const item = (marker: string, body: string): string =>
  `${marker} ${body.replace(/\n(?=.)/g, `\n${' '.repeat(marker.length + 1)}`)}`;

export const bullets = (items: Part[]): string => joined('\n', ...items.map((body) => body && item('-', body)));

export const numbered = (items: string[]): string => items.map((body, at) => item(`${at + 1}.`, body)).join('\n');

/** A heading with its body, or nothing when the body is empty. */
export function section(level: number, title: string, ...body: Part[]): string {
  const content = blocks(...body);
  return content && `${'#'.repeat(level)} ${title}\n\n${content}`;
}

export const field = (name: string, value: Part): Part => value && `**${name}:** ${value}`;
