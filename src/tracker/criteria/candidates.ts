import type { List, Nodes, RootContent, Table } from 'mdast';
import { mendedLines, parseMarkdown } from '../../support/markdown.ts';
import { oneLine } from '../../support/text.ts';
import { gherkinScenarios, isGivenWhenThen } from './gherkin.ts';
import { familyOf, type Labelled, leadingId } from './ids.ts';
import { type Section, sectionOf } from './words.ts';

/** A piece of a text that may be a criterion. */
export interface Candidate {
  label?: Labelled;
  /** Without its id. */
  text: string;
  form: 'item' | 'row' | 'gherkin' | 'prose';
  section: Section;
  /** The pieces of one list or table share it. */
  group: number;
  line: number;
}

function textOf(node: Nodes, source: string): string {
  const inner = (joint: string): string =>
    'children' in node ? node.children.map((child) => textOf(child, source)).join(joint) : '';
  switch (node.type) {
    case 'delete':
      return '';
    case 'break':
      return '\n';
    case 'inlineCode':
      return leadingId(node.value)?.rest === '' ? node.value : `\`${node.value}\``;
    case 'html':
      return node.value.replace(/<!--[\s\S]*?-->/g, '').replace(/<br\s*\/?>/gi, ' ');
    case 'emphasis':
    case 'strong': {
      // The stars of 2*3*4 are not emphasis to whoever wrote them.
      const { start, end } = node.position ?? {};
      const inWord = /\w/.test(source[(start?.offset ?? 0) - 1] ?? '');
      return inWord ? source.slice(start?.offset, end?.offset) : inner('');
    }
    case 'list':
      return inner('; ');
    case 'listItem':
    case 'blockquote':
    case 'table':
    case 'tableRow':
      return inner(' ');
    default:
      return 'value' in node ? node.value : inner('');
  }
}

class Reader {
  readonly found: Candidate[] = [];
  private headings: { depth: number; section: Section }[] = [];
  /** A line such as "Acceptance criteria:" rules until the next caption or heading. */
  private caption: Section | undefined;
  /** A heading or lone line with an id takes in what stands under it. */
  private open: { candidate: Candidate; depth: number } | undefined;
  private group = 0;

  constructor(
    private readonly source: string,
    private readonly outer: Section,
    private readonly title: RootContent | undefined,
  ) {}

  get section(): Section {
    return this.caption ?? this.headings.at(-1)?.section ?? this.outer;
  }

  add(whole: string, form: Candidate['form'], line: number, section = this.section): Candidate {
    const text = oneLine(whole).replace(/^\[[ xX]?\]\s*/, '');
    const label = leadingId(text);
    const candidate = { label, text: label?.rest ?? text, form, section, group: this.group, line };
    this.found.push(candidate);
    return candidate;
  }

  /** Whether the text went to the criterion above it. */
  absorb(text: string): boolean {
    if (!this.open || leadingId(oneLine(text))) return false;
    const { candidate } = this.open;
    candidate.text = oneLine(`${candidate.text}${/(^|[.:;!?])$/.test(candidate.text) ? '' : ':'} ${text}`);
    return true;
  }

  read(node: RootContent): void {
    this.group++;
    const line = node.position?.start.line ?? 0;
    const text = textOf(node, this.source);
    // A line of dashes under a paragraph makes all of it a heading.
    if (node.type === 'heading' && text.includes('\n')) this.lines(text, line, false);
    else if (node.type === 'heading') this.heading(text, node.depth, line, node === this.title);
    else if (node.type === 'paragraph') {
      const bold = node.children.length === 1 && node.children[0]?.type === 'strong';
      this.lines(text, line, bold);
    } else if (node.type === 'list' && !this.absorb(text)) this.list(node, this.section);
    else if (node.type === 'table' && !this.absorb(text)) this.table(node);
    else if (node.type === 'code' && !this.absorb(text)) this.code(text, line);
    if (this.open?.depth === Infinity && this.open.candidate.group !== this.group) this.open = undefined;
  }

  private heading(text: string, depth: number, line: number, isTitle: boolean): void {
    if (this.open && depth > this.open.depth && this.absorb(text)) return;
    this.headings = this.headings.filter((heading) => heading.depth < depth);
    this.caption = undefined;
    this.open = undefined;
    const label = leadingId(oneLine(text));
    if (label && !isTitle) this.open = { candidate: this.add(text, 'prose', line), depth };
    const own = label || (isTitle && text.split(' ').length > 2) ? 'unknown' : sectionOf(text);
    this.headings.push({ depth, section: own === 'unknown' ? this.section : own });
  }

  private code(text: string, line: number): void {
    for (const block of text.split(/\n\s*\n/)) {
      if (isGivenWhenThen(block.split('\n'))) this.add(block, 'gherkin', line);
    }
  }

  private lines(text: string, first: number, bold: boolean): void {
    const lines = text.split('\n').map(oneLine);
    const pieces: string[][] = [];
    for (const [at, line] of lines.entries()) {
      const afterCaption = at > 0 && this.captionOf(lines[at - 1] as string, false) !== undefined;
      const starts = at === 0 || afterCaption || leadingId(line) || this.captionOf(line, false) !== undefined;
      if (starts) pieces.push([line]);
      else pieces.at(-1)?.push(line);
    }
    for (const piece of pieces) this.piece(piece, first, bold);
  }

  private captionOf(line: string, bold: boolean): Section | undefined {
    const marked = bold || /[:：]$/.test(line);
    if (leadingId(line) || line.split(' ').length > (marked ? 8 : 3) || (!marked && /[.!?:]/.test(line)))
      return undefined;
    const section = sectionOf(line);
    return section === 'unknown' ? undefined : section;
  }

  private piece(lines: string[], line: number, bold: boolean): void {
    const text = lines.join(' ');
    const caption = this.captionOf(text, bold);
    if (this.open?.depth !== Infinity && this.absorb(text)) return;
    if (caption) {
      this.caption = caption;
      this.open = undefined;
    } else if (leadingId(text)) {
      const candidate = this.add(text, 'prose', line);
      this.open = bold || /(^|[:：])$/.test(candidate.text) ? { candidate, depth: Infinity } : undefined;
    } else if (this.absorb(text)) return;
    else if (isGivenWhenThen(lines)) this.add(text, 'gherkin', line);
    else if (bold || /[:：]$/.test(text)) this.caption = this.caption === 'criteria' ? 'criteria' : undefined;
    else this.add(text, 'prose', line);
  }

  private list(list: List, section: Section): void {
    const texts = list.children.map((item) => textOf(item, this.source));
    if (isGivenWhenThen(texts) && !texts.some((text) => /,|\n/.test(text))) {
      this.add(texts.join(' '), 'gherkin', list.position?.start.line ?? 0, section);
      return;
    }
    for (const [at, item] of list.children.entries()) {
      const line = item.position?.start.line ?? 0;
      const nested = item.children.filter((child) => child.type === 'list');
      const own = item.children.flatMap((child) => (child.type === 'list' ? [] : textOf(child, this.source))).join(' ');
      const caption = nested.length > 0 ? this.captionOf(oneLine(own), false) : undefined;
      const hasIds = nested.some(({ children }) => children.some((c) => leadingId(oneLine(textOf(c, this.source)))));
      if (caption || hasIds) {
        if (leadingId(oneLine(own))) this.add(own, 'item', line, section);
        for (const inner of nested) this.list(inner, caption ?? section);
      } else this.add(texts[at] as string, 'item', line, section);
    }
  }

  private table(table: Table): void {
    const rows = table.children.map((row) => row.children.map((cell) => oneLine(textOf(cell, this.source))));
    const isId = (cell: string): boolean => leadingId(cell)?.rest === '';
    const head = rows[0]?.some(isId) ? [] : (rows[0] ?? []);
    const named = head.some((cell) => sectionOf(cell) === 'criteria') && this.section === 'unknown';
    const aside = /^(#|№|no\.?|id|priority|prio|status|owner|приоритет|статус)$/i;
    for (const row of rows.slice(head.length > 0 ? 1 : 0)) {
      const id = row.find(isId);
      const cells = row.filter((cell, at) => cell && cell !== id && !aside.test(head[at] ?? ''));
      if (cells.length === 0) continue;
      const text = `${id ? `${leadingId(id)?.id}: ` : ''}${cells.join(' — ')}`;
      this.add(text, 'row', table.position?.start.line ?? 0, named ? 'criteria' : this.section);
    }
  }
}

/** The heading that names the whole task: it stands at the top, or it is the first with a key that is no criterion's id. */
function titleIn(nodes: RootContent[], source: string): RootContent | undefined {
  const [top] = nodes;
  if (top?.type === 'heading' && top.depth === 1) return top;
  const labels = nodes.map((node) => leadingId(oneLine(textOf(node, source))));
  const at = nodes.findIndex((node, index) => node.type === 'heading' && labels[index]);
  const key = labels[at];
  if (!key || key.known) return undefined;
  const kin = nodes.filter(
    ({ type }, index) => type === 'heading' && familyOf(labels[index]?.id ?? '') === familyOf(key.id),
  );
  return kin.length === 1 ? nodes[at] : undefined;
}

/** The list items, table rows, Gherkin scenarios and paragraphs of a Markdown text, in order. Quotations are left out. */
export function candidatesIn(markdown: string, outer: Section): Candidate[] {
  const lines = mendedLines(markdown);
  const scenarios = gherkinScenarios(lines.map((line) => (/^\s*>/.test(line) ? '.' : line)));
  for (const { from, to, tags } of scenarios) {
    for (let at = from - Math.sign(tags.length); at < to; at++)
      if (!/^\s*```/.test(lines[at] as string)) lines[at] = '';
  }
  const source = lines.join('\n');
  const nodes = parseMarkdown(source).children;
  const reader = new Reader(source, outer, titleIn(nodes, source));
  const addScenariosAbove = (line: number): void => {
    while (scenarios[0] && scenarios[0].from < line) {
      const { from, tags, text } = scenarios.shift() as (typeof scenarios)[number];
      const id = tags.find((tag) => leadingId(tag)?.rest === '');
      const whole = id && !leadingId(text) ? `${id}: ${text}` : text;
      if (!reader.absorb(whole)) reader.add(whole, 'gherkin', from + 1);
    }
  };
  for (const node of nodes) {
    addScenariosAbove((node.position?.start.line ?? 0) - 1);
    reader.read(node);
  }
  addScenariosAbove(Infinity);
  return reader.found.filter((candidate) => /[\p{L}\d]/u.test(candidate.text));
}
