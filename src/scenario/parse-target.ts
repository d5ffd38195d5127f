import { QaError } from '../support/errors.ts';
import { quote } from './format-target.ts';
import { ROLE_OF_WORD, ROLES } from './roles.ts';
import { nearestWord } from './spelling.ts';
import type { Selector, Target, TargetPart } from './target.ts';

const BY_TEXT = ['label', 'placeholder', 'text'] as const;
const BY_VALUE = ['testid', 'css', 'frame'] as const;

export interface TargetToken {
  /** As written. */
  raw: string;
  /** What stands between the quotes of a string. */
  text?: string;
}

const TOKEN = /"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'|>>|~|\{\{[^{}]*\}\}|[^\s"~>]+|\S/gs;

/** A backslash escapes only the quote and itself, so that the escapes of CSS need no doubling. */
export function targetTokens(written: string): TargetToken[] {
  return [...written.matchAll(TOKEN)].map(([raw, double, single]) => ({
    raw,
    text: double?.replace(/\\(["\\])/g, '$1') ?? single?.replace(/\\(['\\])/g, '$1'),
  }));
}

/** Reads a target such as `row has "Bob" >> button "Edit"`. `names` only improves the remedy for an unknown word. */
export function parseTarget(written: string, names: readonly string[] = []): Target {
  const links: TargetToken[][] = [[]];
  for (const token of targetTokens(written)) {
    if (token.raw === '>>') links.push([]);
    else links.at(-1)?.push(token);
  }
  const target = links.map((tokens) => new PartReader(written, tokens, names).part());
  if (target.at(-1)?.by === 'frame') {
    throw refusal(written, 'a frame is only a place to look in', `Name what is inside it: ${written} >> css "body"`);
  }
  return target;
}

const refusal = (written: string, cause: string, remedy: string): QaError =>
  new QaError('bad-target', `${written.trim() || '""'} is not a target: ${cause}`, remedy);

class PartReader {
  constructor(
    private readonly written: string,
    private readonly tokens: TargetToken[],
    private readonly names: readonly string[],
  ) {}

  part(): TargetPart {
    if (this.tokens.some(({ raw }) => raw === '"')) {
      throw refusal(this.written, 'a quote is not closed', 'Close it. A quote inside a name is written \\".');
    }
    const part: TargetPart = this.selector();
    for (let token = this.tokens.shift(); token; token = this.tokens.shift()) {
      const word = token.raw.toLowerCase();
      if (word === 'has') part.has = [...(part.has ?? []), this.contained()];
      else if (word === 'icon' && part.icon === undefined) part.icon = this.string('icon');
      else if (word === 'nth' && part.nth === undefined) part.nth = this.position();
      else throw this.stray(token, part);
    }
    return part;
  }

  private selector(): Selector {
    const first = this.tokens.shift();
    if (!first) throw refusal(this.written, 'a part is empty', 'Write a role and a name, such as button "Save".');
    const word = first.raw.toLowerCase();
    if (/^e\d+$/.test(word)) return { by: 'ref', ref: word };
    const byValue = BY_VALUE.find((by) => by === word);
    if (byValue) return { by: byValue, value: this.string(word) };
    const byText = BY_TEXT.find((by) => by === word);
    if (!byText && !ROLES.includes(word)) throw this.unknown(first);
    const partial = this.take('~');
    if (byText) return { by: byText, match: { text: this.string(word), partial } };
    if (!partial && this.tokens[0]?.text === undefined) return { by: 'role', role: word };
    return { by: 'role', role: word, name: { text: this.string(word), partial } };
  }

  private take(raw: string): boolean {
    return this.tokens[0]?.raw === raw && this.tokens.shift() !== undefined;
  }

  private contained(): string {
    this.take('~');
    return this.string('has');
  }

  private string(after: string): string {
    const text = this.tokens[0]?.text;
    if (text === undefined) {
      throw refusal(this.written, `${after} needs text in quotes`, `Write ${after} ${quote(this.rest() || '…')}.`);
    }
    this.tokens.shift();
    return text;
  }

  private position(): number {
    const raw = this.tokens.shift()?.raw ?? '';
    if (/^-?[1-9]\d{0,8}$/.test(raw)) return Number(raw);
    throw refusal(this.written, 'nth counts from 1', 'Write nth 1 for the first, or nth -1 for the last.');
  }

  private rest(...before: TargetToken[]): string {
    return [...before, ...this.tokens].map(({ raw }) => raw).join(' ');
  }

  private stray(token: TargetToken, part: TargetPart): QaError {
    const unquoted = part.by === 'role' && !part.name && this.tokens.every(({ text }) => text === undefined);
    const remedy = unquoted
      ? `Put the name in quotes: ${part.role} ${quote(this.rest(token))}.`
      : 'Only has "…", icon "…", nth N or >> may follow.';
    return refusal(this.written, `${token.raw} is out of place`, remedy);
  }

  private unknown(first: TargetToken): QaError {
    const whole = first.text ?? this.written.trim();
    const sentence = this.tokens.length > 0 && this.tokens.every(({ text }) => text === undefined);
    const words = [...this.names, ...ROLES, ...BY_TEXT, ...BY_VALUE];
    const near = sentence ? undefined : (ROLE_OF_WORD.get(first.raw) ?? nearestWord(first.raw, words));
    const remedy = /^[#.[]|^[a-z]+[#.[]\S/.test(whole)
      ? `For a CSS selector write css ${quote(whole)}.`
      : near && !/^\p{Lu}/u.test(first.raw)
        ? `Did you mean ${near}?`
        : `Say what it is: text ${quote(whole)}, or a role such as button ${quote(whole)}.`;
    return refusal(this.written, `${first.raw} is neither a role nor a name from targets`, remedy);
  }
}
