import {
  isAlias,
  isMap,
  isScalar,
  isSeq,
  LineCounter,
  type Node,
  parseAllDocuments,
  type Scalar,
  type YAMLError,
} from 'yaml';
import type { Json } from '../../support/json.ts';
import { jsonNumber } from '../decimal.ts';
import { LIMITS } from '../limits.ts';
import { missingQuotes, type Repair } from './missing-quotes.ts';
import { type Problems, Refusal } from './problems.ts';
import { type Entry, tooDeep, type Written } from './written.ts';

/**
 * The documents of a YAML or JSON text that a user wrote. Missing quotes are problems that show the line as it should
 * be, and reading goes on as if they were there. With `mend`, those that leave no doubt are no problem.
 */
export function parseYaml(source: string, problems: Problems, mend = false): Written[] {
  const text = unfenced(source.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n'));
  return problems.at(0, () => documentsOf(text, problems, mend)) ?? [];
}

/** A text that was copied from a chat with its code fence. Lines keep their numbers. */
function unfenced(text: string): string {
  const [opening, blank = ''] = /^(\n*)```\w* *(?=\n)/.exec(text) ?? [];
  const body = text.trimEnd();
  return opening && body.endsWith('\n```') ? blank + body.slice(opening.length, -3) : text;
}

function documentsOf(source: string, problems: Problems, mend: boolean): Written[] {
  if (source.length > LIMITS.characters) {
    throw new Refusal(`it has more than ${LIMITS.characters} characters`, 'Split it into several files.');
  }
  const pasted = source.split('\n').findIndex((line) => /^ *(?:- +)?(?:-|[\w.-]+:)\u00a0/.test(line));
  if (pasted >= 0 && !/[|>][+-]? *\n/.test(source)) {
    throw new Refusal('it has a no-break space, as text from a web page does', 'Type a plain space.', pasted + 1);
  }
  const { repairs, tooDeepAt } = missingQuotes(source);
  if (tooDeepAt !== undefined) throw tooDeep(source.slice(0, tooDeepAt).split('\n').length);
  const { text, changed } = repaired(source, repairs);
  const lines = text.split('\n');
  for (const { line, repair } of changed) {
    if (!(mend && repair.certain)) problems.add(line, repair.cause, `Write: ${lines[line - 1]?.trim()}`);
  }
  const lineCounter = new LineCounter();
  const documents = parseAllDocuments(text, {
    lineCounter,
    schema: 'failsafe',
    uniqueKeys: false,
    prettyErrors: false,
  });
  const lineAt = (offset: number): number => lineCounter.linePos(offset).line;
  const error = documents.flatMap((document) => document.errors)[0];
  if (error) throw syntaxRefusal(error, lineAt(Math.min(error.pos[0], text.trimEnd().length)), lines);
  return documents.map((document) => new Converter(lineAt, problems).convert(document.contents, 1, 0));
}

function repaired(source: string, repairs: Repair[]): { text: string; changed: { line: number; repair: Repair }[] } {
  let [text, from, line] = ['', 0, 1];
  const changed = repairs.map((repair) => {
    const before = source.slice(from, repair.start);
    line += before.split('\n').length - 1;
    text += before + repair.text;
    from = repair.end;
    return { line, repair };
  });
  return { text: text + source.slice(from), changed };
}

function syntaxRefusal(error: YAMLError, line: number, lines: string[]): Refusal {
  if (error.code === 'RESOURCE_EXHAUSTION') return tooDeep(line);
  if (error.code === 'TAB_AS_INDENT') return new Refusal('a tab indents this line', 'Indent with spaces.', line);
  const unclosed = /flow|missing closing/i.test(error.message);
  const remedy = unclosed
    ? 'Close each quote and bracket, here or on a line above, and put commas between the items.'
    : 'Line it up with its neighbours: the keys of one step stand under each other, each followed by a colon and a space.';
  return new Refusal(
    `this is not valid YAML (${error.message}): ${lines[line - 1]?.trim().slice(0, 120)}`,
    remedy,
    line,
  );
}

/** Only what JSON would take for a number is one, so `007`, `+15551234` and `0x1F` stay text. */
function plainValue(text: string): Json {
  if (/^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:e[-+]?\d{1,2})?$/i.test(text)) return jsonNumber(text);
  if (/^(?:true|false)$/i.test(text)) return text.toLowerCase() === 'true';
  return /^(?:null|~|)$/i.test(text) ? null : text;
}

class Converter {
  private values = 0;
  private readonly anchors = new Map<string, Node>();

  constructor(
    private readonly lineAt: (offset: number) => number,
    private readonly problems: Problems,
  ) {}

  convert(node: unknown, parentLine: number, depth: number): Written {
    const { range, anchor } = (node ?? {}) as Partial<Node>;
    const line = range ? this.lineAt(range[0]) : parentLine;
    if (depth > LIMITS.nesting) throw tooDeep(line);
    if (++this.values > LIMITS.values) {
      throw new Refusal(
        `its aliases make more than ${LIMITS.values} values`,
        'Use fewer aliases inside aliases.',
        line,
      );
    }
    if (anchor) this.anchors.set(anchor, node as Node);
    if (isAlias(node)) {
      const target = this.anchors.get(node.source);
      if (target) return this.convert(target, line, depth + 1);
      throw new Refusal(`*${node.source} names no anchor`, `If it is text, write "*${node.source}".`, line);
    }
    if (isSeq(node))
      return { kind: 'list', line, items: node.items.map((item) => this.convert(item, line, depth + 1)) };
    if (isMap(node)) return { kind: 'map', line, entries: this.entries(node.items, line, depth + 1) };
    return isScalar(node) ? this.scalar(node, line) : { kind: 'scalar', line, value: null, text: '' };
  }

  private scalar(node: Scalar, line: number): Written {
    const text = String(node.value ?? '');
    const plain = node.type === 'PLAIN' && !node.tag?.endsWith(':str');
    if (node.anchor && plain && !text)
      this.problems.add(line, 'YAML takes this value for an anchor', `Write "&${node.anchor}".`);
    return { kind: 'scalar', line, value: plain ? plainValue(text) : text, text };
  }

  private entries(pairs: { key: unknown; value: unknown }[], mapLine: number, depth: number): Entry[] {
    const own = new Map<string, Entry>();
    const merged: Entry[] = [];
    for (const pair of pairs) {
      const name = this.convert(pair.key, mapLine, depth);
      if (name.kind !== 'scalar') throw new Refusal('a key must be text', 'Put it in quotes.', name.line);
      const { text: key, line } = name;
      const value = this.convert(pair.value, line, depth);
      if (pair.value === null)
        this.problems.add(line, `${key} has no value`, 'Write key: value, with a space after the colon.');
      else if (own.has(key))
        this.problems.add(line, `${key} is given twice`, `Keep one; the other is on line ${own.get(key)?.line}.`);
      else if (key === '<<' && value.kind === 'map') merged.push(...value.entries);
      else own.set(key, { key, line, value });
    }
    return [...merged.filter(({ key }) => !own.has(key)), ...own.values()];
  }
}
