import type { Nodes, Parents } from 'mdast';
import { parseMarkdown } from '../../support/markdown.ts';

/** Text that stays text: no macro, link, mention, image or emphasis. A hyphen inside a word starts nothing. */
const escaped = (text: string): string =>
  text
    .replaceAll('\\', '&#92;')
    .replace(/[{}[\]|*_+^~!#]|\?(?=\?)|(?<![\p{L}\d])-|-(?![\p{L}\d])/gu, '\\$&')
    .replaceAll('\n', ' ');

const inner = (node: Parents, gap = ''): string => node.children.map((child) => wiki(child)).join(gap);

function wiki(node: Nodes, bullets = ''): string {
  switch (node.type) {
    case 'root':
      return inner(node, '\n\n');
    case 'heading':
      return `h${node.depth}. ${inner(node)}`;
    case 'blockquote':
      return `{quote}${inner(node, '\n\n')}{quote}`;
    case 'code':
      return `{noformat}\n${node.value.replace(/\{(?=noformat)/gi, '{\u2060')}\n{noformat}`;
    case 'inlineCode':
      return `{{${escaped(node.value)}}}`;
    case 'strong':
      return `*${inner(node)}*`;
    case 'emphasis':
      return `_${inner(node)}_`;
    case 'delete':
      return `-${inner(node)}-`;
    case 'link':
      return /^https?:[^\s|\]]+$/.test(node.url) ? `[${inner(node)}|${node.url}]` : inner(node);
    case 'break':
      return ' \\\\ ';
    case 'html':
      return /^<br\b/.test(node.value) ? ' \\\\ ' : escaped(node.value);
    case 'thematicBreak':
      return '----';
    case 'list':
      return node.children.map((item) => wiki(item, bullets + (node.ordered ? '#' : '*'))).join('\n');
    case 'listItem':
      return `${bullets} ${node.children.map((child) => wiki(child, bullets)).join('\n')}`;
    case 'table':
      return node.children
        .map((row, index) => {
          const bar = index === 0 ? '||' : '|';
          return bar + row.children.map((cell) => inner(cell) || ' ').join(bar) + bar;
        })
        .join('\n');
    default:
      if ('children' in node) return inner(node);
      return escaped('value' in node ? node.value : ('alt' in node && node.alt) || '');
  }
}

export const toWiki = (markdown: string): string => wiki(parseMarkdown(markdown));
