import { LIMITS } from '../limits.ts';
import { quoteYaml } from './inline.ts';

/** A stretch of text that YAML would refuse or misread, and what should stand there. */
export interface Repair {
  start: number;
  end: number;
  text: string;
  cause: string;
  /** Whether the writer can have meant nothing else. */
  certain: boolean;
}

/** What belongs together in unquoted text: the quotes of a target, a variable, brackets. */
const INNER_QUOTES = String.raw`(?<=[\s~=(\[])(?:"(?:[^"\\\n]|\\.){0,500}"|'[^'\n]{0,500}'(?!\w))`;
const GROUP = String.raw`${INNER_QUOTES}|\{\{[^{}\n]{0,200}\}\}|\{[\w,]{1,40}\}|\[(?:[^[\]\n]|\[[^[\]\n]{0,99}\]){0,200}\]|\([^(){}\n]{0,200}\)`;
const COMMENT = String.raw`[ \t]#(?![\p{L}\d{])`;
const sticky = (source: string): RegExp => new RegExp(source, 'yu');

const LINE_START = sticky(String.raw`[ \t]*(?:[-?](?:[ \t]+|(?=\n|$)))*`);
const QUOTED = sticky(String.raw`"[^"\\]*(?:\\[^][^"\\]*)*"|'[^']*(?:''[^']*)*'`);
const BLOCK_KEY = sticky(String.raw`(?:${INNER_QUOTES}|(?!:\s|:$|[ \t]#).){1,500}`);
const BLOCK_VALUE = sticky(`(?:${INNER_QUOTES}|(?!${COMMENT}).){0,5000}`);
const FLOW_KEY = sticky(String.raw`(?:${GROUP}|(?!:[\s,}\]]|[ \t]#)[^,[\]{}\n]){0,5000}`);
const FLOW_VALUE = sticky(String.raw`(?:${GROUP}|(?!${COMMENT})[^,[\]{}\n]){0,5000}`);
const PROPERTIES = sticky(String.raw`[ \t]*(?:(?:&\S+|!!\w+)(?:[ \t]+|(?=\n|$)))*`);
const LINE_END = sticky(String.raw`[ \t]*(?:#.*)?(?:\n|$)`);
const COLON = sticky(String.raw`[ \t]*:(?=\s|$)`);
const FLOW_SPACE = sticky(String.raw`\s*(?:(?<=\s)#(?![\d{]).*\s*)*(?:&\S+ +)?`);
const BLOCK_SCALAR = sticky(String.raw`[|>][-+\d]*[ \t]*(?:#.*)?(?=\n|$)`);
const REST = sticky(String.raw`[^\n]*\n?`);
const YAML_ESCAPES = /\\(?:[0abtnvfre "/\\N_LP\n\t]|x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8})/g;
const PROSE_KEYS = /^(?:effect|why|no-readback|eval|judge|missing)$/;

/** Where a YAML text lacks quotes, in order. `tooDeepAt` is where its brackets pass the limit on nesting. */
export function missingQuotes(text: string): { repairs: Repair[]; tooDeepAt?: number } {
  const scanner = new Scanner(text);
  while (scanner.at < text.length && scanner.tooDeepAt === undefined) scanner.line();
  return scanner;
}

class Scanner {
  readonly repairs: Repair[] = [];
  at = 0;
  tooDeepAt: number | undefined;
  /** Lines indented further than this continue a text. */
  private textIndent = Number.POSITIVE_INFINITY;

  constructor(private readonly text: string) {}

  private peek(pattern: RegExp, at = this.at): string | undefined {
    pattern.lastIndex = at;
    return pattern.exec(this.text)?.[0];
  }

  private take(pattern: RegExp): string | undefined {
    const found = this.peek(pattern);
    this.at += found?.length ?? 0;
    return found;
  }

  private opensFlow(): boolean {
    return /^(?:\[|\{(?!\{))/.test(this.text.slice(this.at, this.at + 2));
  }

  line(): void {
    const lead = this.take(LINE_START) ?? '';
    const indent = lead.length - lead.trimStart().length;
    if (indent <= this.textIndent && (lead.trim() || this.peek(LINE_END) === undefined)) {
      this.textIndent = Number.POSITIVE_INFINITY;
      if (lead.split('-').length > LIMITS.nesting) this.tooDeepAt = this.at;
      const start = this.at;
      const key = this.blockKey();
      this.blockValue(
        key,
        key === undefined ? lead.trimEnd().length - 1 : lead.length,
        lead.trim() ? start : undefined,
      );
    }
    this.take(REST);
  }

  private blockKey(): string | undefined {
    const quoted = this.peek(QUOTED);
    const key = quoted ?? (this.opensFlow() || this.text[this.at] === '#' ? undefined : this.peek(BLOCK_KEY));
    const colon = key && this.peek(COLON, this.at + key.length);
    if (!key || !colon) return undefined;
    if (!quoted) this.plain(this.at, key, false);
    this.at += key.length + colon.length;
    return key;
  }

  /** `item` is where the line's content starts, if it follows a dash. */
  private blockValue(key: string | undefined, indent: number, item: number | undefined): void {
    this.take(PROPERTIES);
    const start = this.at;
    const value = this.peek(BLOCK_VALUE) ?? '';
    if (this.opensFlow() || this.peek(QUOTED)) {
      const before = this.repairs.length;
      if (this.opensFlow()) this.flow();
      else this.quoted();
      const rest = this.peek(BLOCK_VALUE) ?? '';
      if (/^[\s,\]}]*$|^\s*[#:]|[\]}]\s*$/.test(rest) || this.text.slice(start, this.at).includes('\n')) return;
      this.repairs.length = before;
      this.add(start, value.trimEnd(), 'YAML ends this value at its closing quote or bracket', false);
    } else if (value.startsWith('#')) {
      const next = /\n( *)(-?)/.exec(this.text.slice(start, start + 500));
      const nested = next && (next[1] ?? '').length + (next[2] ?? '').length > indent;
      if (/^#[\p{L}\d]/u.test(value) && !nested)
        this.add(start, value.trimEnd(), 'YAML takes this value for a comment', false);
    } else if (value.trim() && value.trim() !== '---') {
      if (indent >= 0) this.textIndent = indent;
      if (this.peek(BLOCK_SCALAR)) return;
      if (key === undefined || item === undefined || !/, [a-z]+: /.test(value.replace(/"[^"]*"/g, ''))) {
        this.plain(start, value, false, key);
      } else {
        const line = this.text.slice(item, start) + value.trimEnd();
        const cause = 'several keys on one line need braces';
        this.repairs.push({ start: item, end: item + line.length, text: `{ ${line} }`, cause, certain: false });
      }
    }
  }

  private quoted(): void {
    const start = this.at;
    const written = this.take(QUOTED) ?? '';
    if (!written.startsWith('"') || written.includes('\n') || !written.replace(YAML_ESCAPES, '').includes('\\')) return;
    const text = quoteYaml(written.slice(1, -1).replace(/\\(["\\])/g, '$1'));
    this.repairs.push({ start, end: this.at, text, cause: 'a backslash needs single quotes', certain: true });
  }

  private flow(): void {
    const open: string[] = [];
    let key: string | undefined;
    let inValue = false;
    do {
      this.take(FLOW_SPACE);
      const char = this.text[this.at] ?? '';
      if (this.opensFlow()) open.push(char);
      else if (char === ']' || char === '}') open.pop();
      else if (this.peek(QUOTED)) {
        this.quoted();
        continue;
      } else if (char !== ',' && char !== ':') {
        if (inValue) this.flowValue(key, open.at(-1) === '{');
        else key = this.flowKey();
        continue;
      }
      inValue = char === ':';
      this.at++;
      if (open.length > LIMITS.nesting) this.tooDeepAt = this.at;
    } while (open.length && this.at < this.text.length && this.tooDeepAt === undefined && !this.leftOpen());
  }

  /** Whether the next line starts a list item, so that a bracket was never closed. */
  private leftOpen(): boolean {
    return /^[ \t]*\n\s*- /.test(this.text.slice(this.at, this.at + 200));
  }

  private flowKey(): string {
    const key = this.peek(FLOW_KEY) ?? '';
    const whole = this.text.startsWith('#', this.at + key.length + 1) ? (this.peek(FLOW_VALUE) ?? key) : key;
    this.plain(this.at, whole, true);
    this.at += whole.length || 1;
    return whole;
  }

  private flowValue(key: string | undefined, inMap: boolean): void {
    const start = this.at;
    const value = this.take(FLOW_VALUE) ?? '';
    // What follows a comma and has no colon is the rest of this text.
    while (inMap && this.text[this.at] === ',') {
      const next = this.peek(FLOW_VALUE, this.at + 1) ?? '';
      if (!next.trim() || /:|^\s*["'#]/.test(next)) break;
      this.at += next.length + 1;
    }
    if (this.at === start + value.length) this.plain(start, value, true, key);
    else this.add(start, this.text.slice(start, this.at).trimEnd(), 'inside { } a comma ends a value', false);
    if (this.at === start) this.at++;
  }

  private plain(start: number, written: string, inFlow: boolean, key = ''): void {
    const value = written.trimEnd();
    const optionInside = /\s[a-z]+:\s/.test(value.replace(/"[^"]*"/g, '')) && !PROSE_KEYS.test(key);
    if (value.startsWith('{{')) this.add(start, value, 'a value that starts with {{ needs quotes', false);
    else if (/^(?:[\d.]+|true|false)\s+#\p{L}/u.test(value)) return;
    else if (/(?:^|\s)#/.test(value))
      this.add(start, value, 'YAML cuts this value at #, which starts a comment', false);
    else if (/^[@`%]|^[*!>|].*\s|^!|^\*$/.test(value))
      this.add(start, value, `a value that starts with ${value[0]} needs quotes`, true);
    else if (/:(?:\s|$)/.test(value)) this.add(start, value, 'a value with a colon needs quotes', !optionInside);
    else if (inFlow && /[,[\]{}]/.test(value)) {
      this.add(start, value, 'inside { } or [ ], a value with a comma, a bracket or a brace needs quotes', true);
    }
  }

  private add(start: number, value: string, cause: string, certain: boolean): void {
    this.repairs.push({ start, end: start + value.length, text: quoteYaml(value), cause, certain });
  }
}
