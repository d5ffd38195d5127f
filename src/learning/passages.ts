import { existsSync } from 'node:fs';
import type { Nodes, RootContent } from 'mdast';
import { readText } from '../support/files.ts';
import { mendedLines, parseMarkdown } from '../support/markdown.ts';
import { oneLine } from '../support/text.ts';

/** A paragraph, a list item or a table row of a Markdown file, as plain text. */
export interface Passage {
  /** The headings above it, outermost first. */
  headings: string[];
  text: string;
  /** Of a table row. */
  cells?: string[];
  /** The `Precedent:` item below a list item. */
  precedent?: string;
  /** Its first and last line, counted from 1. */
  lines: [number, number];
}

function plain(node: Nodes): string {
  if (node.type === 'html') return node.value.replace(/<!--.*?-->/gs, '').replace(/<br\s*\/?>/g, ' ');
  if (node.type === 'break') return ' ';
  if ('value' in node) return node.value;
  const inline = ['paragraph', 'heading', 'tableCell', 'strong', 'emphasis', 'link', 'delete'].includes(node.type);
  return 'children' in node ? node.children.map(plain).join(inline ? '' : ' ') : '';
}

const linesOf = ({ position }: Nodes): [number, number] => [position?.start.line ?? 0, position?.end.line ?? 0];

function piecesOf(block: RootContent): Omit<Passage, 'headings'>[] {
  if (block.type === 'table') {
    return block.children.slice(1).map((row) => {
      const cells = row.children.map((cell) => oneLine(plain(cell)));
      return { text: cells.filter(Boolean).join(' | '), cells, lines: linesOf(row) };
    });
  }
  return (block.type === 'list' ? block.children : [block]).map((node) => {
    const [text = '', precedent] = oneLine(plain(node)).split(' Precedent: ');
    return { text, precedent, lines: linesOf(node) };
  });
}

function passagesOf(text: string): Passage[] {
  const source = text.replace(/^---\n.*?\n---\n/s, (matter) => matter.replace(/[^\n]/g, ''));
  const tree = parseMarkdown(mendedLines(source).join('\n'));
  let trail: { depth: number; text: string }[] = [];
  return tree.children.flatMap((block) => {
    if (block.type === 'heading') {
      trail = [...trail.filter(({ depth }) => depth < block.depth), { depth: block.depth, text: plain(block) }];
      return [];
    }
    const headings = trail.map(({ text }) => text);
    return piecesOf(block).flatMap((piece) => (piece.text ? [{ ...piece, headings }] : []));
  });
}

/** One command reads a store several times, and parsing a large one takes a good part of a second. */
const parsed = new Map<string, { text: string; passages: Passage[] }>();

/** None for a file that is not there. Front matter is left out. */
export function readPassages(path: string, place: string): readonly Passage[] {
  if (!existsSync(path)) return [];
  const text = readText(path, place);
  const known = parsed.get(path);
  const passages = known?.text === text ? known.passages : passagesOf(text);
  parsed.set(path, { text, passages });
  return passages;
}
