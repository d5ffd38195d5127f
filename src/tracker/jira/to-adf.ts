import type { Nodes } from 'mdast';
import { parseMarkdown } from '../../support/markdown.ts';
import type { AdfNode } from './from-adf.ts';

type Marks = NonNullable<AdfNode['marks']>;

const MARKS: Record<string, string> = { strong: 'strong', emphasis: 'em', delete: 'strike' };

/** Jira rejects an empty text node. */
const text = (value: string, marks: Marks = []): AdfNode[] =>
  value === '' ? [] : [{ type: 'text', text: value, ...(marks.length > 0 && { marks }) }];

function inline(node: Nodes, marks: Marks = []): AdfNode[] {
  if (node.type === 'break' || (node.type === 'html' && /^<br\b/.test(node.value))) return [{ type: 'hardBreak' }];
  // The code mark goes with no other but a link.
  if (node.type === 'inlineCode') return text(node.value, [{ type: 'code' }]);
  if ('value' in node) return text(node.value, marks);
  if (!('children' in node)) return text(('alt' in node && node.alt) || '', marks);
  const isLink = node.type === 'link' && /^https?:/.test(node.url);
  const type = isLink ? 'link' : MARKS[node.type];
  const isNew = type && !marks.some((mark) => mark.type === type);
  const inner = isNew ? [...marks, { type, ...(isLink && { attrs: { href: node.url } }) }] : marks;
  return node.children.flatMap((child) => inline(child, inner));
}

const paragraph = (node: Nodes): AdfNode => ({ type: 'paragraph', content: inline(node) });

function block(node: Nodes): AdfNode {
  switch (node.type) {
    case 'heading':
      return { type: 'heading', attrs: { level: node.depth }, content: inline(node) };
    case 'code':
      return { type: 'codeBlock', content: text(node.value) };
    case 'thematicBreak':
      return { type: 'rule' };
    case 'blockquote':
      return { type: 'blockquote', content: node.children.map(paragraph) };
    case 'list':
      return { type: node.ordered ? 'orderedList' : 'bulletList', content: node.children.map(block) };
    case 'listItem': {
      const parts = node.children.map((child) =>
        (child.type === 'list' || child.type === 'code' ? block : paragraph)(child),
      );
      return { type: 'listItem', content: parts[0]?.type === 'paragraph' ? parts : [{ type: 'paragraph' }, ...parts] };
    }
    case 'table':
      return {
        type: 'table',
        content: node.children.map((row, index) => ({
          type: 'tableRow',
          content: row.children.map((cell) => ({
            type: index === 0 ? 'tableHeader' : 'tableCell',
            content: [paragraph(cell)],
          })),
        })),
      };
    default:
      return paragraph(node);
  }
}

export const toAdf = (markdown: string): AdfNode => ({
  type: 'doc',
  version: 1,
  content: parseMarkdown(markdown).children.map(block),
});
