// The forms that a known value takes on its way through URLs, JSON, HTML and Base64, as one regular expression.

const hex = (code: number, digits: number): string =>
  code
    .toString(16)
    .padStart(digits, '0')
    .replace(/[a-f]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);

const percent = (char: string): string => [...Buffer.from(char)].map((byte) => `%(?:25){0,3}${hex(byte, 2)}`).join('');

const BACKSLASH = String.raw`(?:\\|${percent('\\')})`;
const ENTITIES: Record<string, string> = { '&': 'amp', '<': 'lt', '>': 'gt', '"': 'quot', "'": 'apos' };
const LETTER_ESCAPES: Record<string, string> = { '\n': 'n', '\r': 'r', '\t': 't' };

/** One character, as itself or escaped, however the escapes nest. */
function anyForm(char: string): string {
  if (/[a-z\d]/i.test(char)) return char;
  const code = char.codePointAt(0) ?? 0;
  const units = char.split('').map((unit) => unit.charCodeAt(0));
  const plain = `${units.map((unit) => `\\u${unit.toString(16).padStart(4, '0')}`).join('')}|${percent(char)}`;
  const forms = [
    units.map((unit) => `${BACKSLASH}{1,8}u${hex(unit, 4)}`).join(''),
    String.raw`(?:&|\\{1,8}u0026|%26)(?:amp;){0,2}(?:#0*${code}|#[xX]0*${hex(code, 1)}${ENTITIES[char] ? `|${ENTITIES[char]}` : ''});`,
    `"'/\\`.includes(char) ? `${BACKSLASH}{0,7}(?:${plain})` : plain,
    ...(char === ' ' ? [String.raw`\+|${percent('+')}`] : []),
    ...(LETTER_ESCAPES[char] ? [`${BACKSLASH}{1,8}${LETTER_ESCAPES[char]}`] : []),
  ];
  return `(?:${forms.join('|')})`;
}

/** The Base64 characters that depend on this text alone, at each of the three places where it can start. */
function base64Cores(text: string): string[] {
  const bytes = Buffer.from(text);
  return [0, 1, 2].map((offset) => {
    const encoded = Buffer.concat([Buffer.alloc(offset), bytes]).toString('base64');
    return encoded.slice(Math.ceil((offset * 8) / 6), Math.floor(((offset + bytes.length) * 8) / 6));
  });
}

const base64Form = (core: string): string =>
  core.replace(/[+/]/g, (char) => `(?:${char === '+' ? '-' : '_'}|${anyForm(char)})`).concat('(?:[A-Za-z0-9]?={1,2})?');

/** A value that may also be an ordinary word or number, such as `pass` or `1234`. */
export const isOrdinary = (value: string): boolean => value.length < 5 || /^(?:\p{L}{1,8}|\d{1,5})$/u.test(value);

/** Finds one value in text. */
export class Disguises {
  private readonly cores: string[];
  /** Each form holds one of these. Looking for them is far cheaper than building and running the expression. */
  private readonly traces: string[];
  private pattern: RegExp | undefined;

  constructor(private readonly value: string) {
    const texts = new Set([value, JSON.stringify(value).slice(1, -1), encodeURIComponent(value.toWellFormed())]);
    this.cores = [...texts].flatMap(base64Cores).filter((core) => core.length >= 5);
    this.traces = [value, ...this.cores].map(longestWord);
  }

  in(text: string): RegExpExecArray[] {
    if (text.length < this.value.length || !this.traces.some((trace) => text.includes(trace))) return [];
    this.pattern ??= new RegExp([plainForm(this.value), ...this.cores.map(base64Form)].join('|'), 'gu');
    return [...text.matchAll(this.pattern)];
  }
}

const longestWord = (text: string): string => text.split(/[^a-z\d]/i).reduce((a, b) => (b.length > a.length ? b : a));

/** An ordinary value counts only where it stands alone, and not as a key: `pass` is not in "passed" or `"pass":`. */
function plainForm(value: string): string {
  const written = [...value].map(anyForm).join('');
  if (!isOrdinary(value)) return written;
  return String.raw`(?<=^|[^\p{L}\d_]|%[\dA-Fa-f]{2}|\\[nrt])${written}(?![\p{L}\d_]|\\*"\s?:|=)`;
}
