import { isMap } from '../../scenario/compare.ts';
import { inJsonPath, inPath, inPattern, inRequest, inScript } from '../../scenario/encodings.ts';
import { isMatcherMap } from '../../scenario/matcher.ts';
import { type Expression, parseTemplate, soleExpression } from '../../scenario/template.ts';
import { type Encode, fillText, fillValue, type Scope } from '../../scenario/variables.ts';
import type { Json } from '../../support/json.ts';
import { call, type Entries, escaped, keyOf, list, member, object, string } from './code.ts';

/** Thrown for a step that has no faithful export. */
export class Unexportable extends Error {}

/** The little languages in which a value needs escaping, by the tag that does it in a spec. */
const LANGUAGES = {
  path: { tag: 'address', encode: inPath },
  request: { tag: 'address', encode: inRequest },
  jsonPath: { tag: 'jsonPath', encode: inJsonPath },
  pattern: { tag: 'regexSource', encode: inPattern },
  script: { tag: 'pageScript', encode: inScript },
};

type Language = keyof typeof LANGUAGES;

/** Text that is known now, or code that gives it in the test. */
export type Piece = string | { code: string; isText: boolean };

export interface Bindings {
  /** The scenario's own variables. They are written into the spec wherever they are used. */
  declared: Record<string, Json>;
  /** The object that holds a value which only the running test knows. Nothing for any other name. */
  holderOf(name: string): string | undefined;
  /** Code for the time zone of `{{today}}`. */
  timezone?: string;
}

const NO_SECRETS = { get: () => undefined } as unknown as Scope['secrets'];
const SAMPLE = 'abc';

/** Turns the strings and data of steps, with their `{{variables}}`, into code. */
export class Values {
  constructor(private readonly bindings: Bindings) {}

  private without(name: string): Values {
    const { [name]: _, ...declared } = this.bindings.declared;
    return new Values({ ...this.bindings, declared });
  }

  /** The value of a text whose variables are all known now. */
  private known<T>(fill: (scope: Scope) => T): T | undefined {
    const unshadowed = Object.entries(this.bindings.declared).filter(([name]) => !this.bindings.holderOf(name));
    // An invalid date keeps `{{today}}` from being fixed at the day of the export.
    const now = new Date(Number.NaN);
    try {
      return fill({ vars: {}, declared: Object.fromEntries(unshadowed), secrets: NO_SECRETS, now });
    } catch {
      return undefined;
    }
  }

  /** For what shapes the code itself, such as a duration or a state. */
  fixed(text: string, encode?: Encode): string {
    const filled = this.known((scope) => fillText(text, scope, encode));
    if (filled === undefined) throw new Unexportable(`${text} must be known before the test runs`);
    return filled;
  }

  private variable(name: string): string {
    const [head = '', ...members] = name.split('.');
    if (head === 'secret') return call('secret', [string(members.join('.'))]);
    const { declared, holderOf, timezone } = this.bindings;
    const holder = holderOf(head);
    const memberOf = (owner: string): string => `present(${members.reduce(member, owner)})`;
    if (holder) return members.length > 0 ? memberOf(member(holder, head)) : member(holder, head);
    if (!Object.hasOwn(declared, head)) return head === 'today' ? `today(${timezone ?? ''})` : member('data', head);
    const value = this.without(head).data(declared[head] ?? null);
    return members.length > 0 ? memberOf(`(${value})`) : value;
  }

  private expression({ name, terms }: Expression, as: 'sum' | 'amount'): string {
    const first = this.variable(name);
    if (terms.length === 0) return first;
    if (terms.every(({ operand }) => /^\d+[dw]$/.test(operand))) {
      const days = terms.map(
        ({ operator, operand }) => Number.parseInt(operator + operand, 10) * (operand.endsWith('w') ? 7 : 1),
      );
      return call('addDays', [first, String(days.reduce((all, one) => all + one))]);
    }
    const operand = (text: string): string =>
      /^-?\d/.test(text) ? (String(Number(text)) === text ? text : string(text)) : this.variable(text);
    return call(as, [first, ...terms.flatMap((term) => [string(term.operator), operand(term.operand)])]);
  }

  pieces(text: string, encode?: Encode): Piece[] {
    let before = '';
    return parseTemplate(text).map((parsed): Piece => {
      const inPlace: Encode = (plain, _, value) => encode?.(plain, before, value) ?? plain;
      const fixed =
        typeof parsed === 'string' ? parsed : this.known((scope) => fillText(parsed.written, scope, inPlace));
      before += fixed ?? SAMPLE;
      if (fixed !== undefined) return fixed;
      const code = this.expression(parsed as Expression, 'amount');
      return { code, isText: /^(data\.uid$|(secret|today|addDays|amount)\(|['"`])/.test(code) };
    });
  }

  /** Code for a string. */
  text(text: string, language?: Language): string {
    const { tag = '', encode = undefined } = language ? LANGUAGES[language] : {};
    const pieces = this.pieces(text, encode);
    const harmless =
      (language === 'path' || language === 'request') &&
      pieces.every((one) => typeof one === 'string' || one.code === 'data.uid');
    return templateOf(pieces, harmless ? '' : tag);
  }

  /** Code for JSON. A string that is exactly one variable keeps that variable's type. */
  data(value: Json): string {
    if (Array.isArray(value)) return list(value.map((item) => this.data(item)));
    if (isMap(value)) return this.map(value, (item) => this.data(item));
    const sole = typeof value === 'string' ? soleExpression(value) : undefined;
    if (!sole) return typeof value === 'string' ? this.text(value) : literalOf(value);
    const fixed = this.known((scope) => fillValue(value, scope));
    return fixed === undefined ? this.expression(sole, 'sum') : literalOf(fixed);
  }

  map<T>(map: Record<string, T>, item: (value: T) => string): string {
    const key = (name: string): string => (name.includes('{{') ? `[${this.text(name)}]` : keyOf(name));
    return object(Object.entries(map).map(([name, value]) => [key(name), item(value)]));
  }

  number(value: Json): string {
    if (Array.isArray(value)) return list(value.map((item) => this.number(item)));
    const code = this.data(value);
    return /^[\d[]/.test(code) ? code : `Number(digitsIn(${code}))`;
  }

  /** Code for a matcher, whose literals `literal` writes. */
  matcher(value: Json, literal: (value: Json) => string = (one) => this.data(one)): string {
    if (!isMatcherMap(value)) {
      return Array.isArray(value) ? list(value.map((item) => this.matcher(item, literal))) : literal(value);
    }
    const operands = Object.entries(value).map(([word, operand]): Entries[number] => {
      if (word === 'not' || word === 'every') return [word, this.matcher(operand, literal)];
      if (word === 'length') return [word, this.matcher(operand, (one) => this.number(one))];
      if (word === 'matches')
        return [word, this.text(String(operand), soleExpression(String(operand)) ? undefined : 'pattern')];
      return [word, word === 'equals' || word === 'contains' ? this.matcher(operand, literal) : this.data(operand)];
    });
    return object(operands);
  }

  /** Code for a matcher of text. A sum keeps its decimal places there, and a variable may give a list. */
  textMatcher(value: Json): string {
    const isSum = (one: Json): one is string => typeof one === 'string' && Boolean(soleExpression(one)?.terms.length);
    return this.matcher(value, (one) => (isSum(one) ? this.text(one) : this.data(one)));
  }
}

export function templateOf(pieces: Piece[], tag = ''): string {
  if (pieces.every((piece) => typeof piece === 'string')) return string(pieces.join(''));
  const [only] = pieces;
  if (!tag && pieces.length === 1 && typeof only === 'object') return only.isText ? only.code : `textOf(${only.code})`;
  const inner = pieces.map((piece, index) => {
    if (typeof piece !== 'string') return `\${${tag || piece.isText ? piece.code : `textOf(${piece.code})`}}`;
    const text = escaped(piece, '`');
    return typeof pieces[index - 1] === 'string' ? text.replace(/^\{/, '\\{') : text;
  });
  return `${tag}\`${inner.join('')}\``;
}

export function literalOf(value: Json): string {
  if (Array.isArray(value)) return list(value.map(literalOf));
  if (isMap(value)) return object(Object.entries(value).map(([name, item]) => [keyOf(name), literalOf(item)]));
  return typeof value === 'string' ? string(value) : `${value}${typeof value === 'bigint' ? 'n' : ''}`;
}
