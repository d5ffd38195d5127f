/** A node of the Atlassian Document Format. */
export interface AdfNode {
  type: string;
  version?: number;
  text?: string;
  content?: AdfNode[];
  attrs?: Record<string, unknown>;
  marks?: { type: string; attrs?: Record<string, unknown> }[];
}

const MARKS: Record<string, string> = { code: '`', strong: '**', em: '_', strike: '~~' };

function marked({ text = '', marks = [] }: AdfNode): string {
  const [, before = '', core = '', after = ''] = /^(\s*)(.*?)(\s*)$/s.exec(text) ?? [];
  if (core === '') return text;
  const wrapped = marks.reduce((inner, { type, attrs }) => {
    const mark = MARKS[type] ?? '';
    return type === 'link' ? `[${inner}](${attrs?.href})` : mark + inner + mark;
  }, core);
  return before + wrapped + after;
}

const joined = (node: AdfNode, gap: string): string => (node.content ?? []).map(fromAdf).join(gap);

const item = (bullet: string, text: string): string => bullet + text.replaceAll('\n', `\n${' '.repeat(bullet.length)}`);

function table(node: AdfNode): string {
  const rows = (node.content ?? []).map((row) =>
    (row.content ?? []).map((cell) => joined(cell, ' ').replaceAll('|', '\\|').replaceAll('\n', ' ')),
  );
  const hasHead = node.content?.[0]?.content?.every(({ type }) => type === 'tableHeader');
  const head = (hasHead ? rows.shift() : rows[0]?.map(() => '')) ?? [];
  return [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

/** A document as Markdown. A node of an unknown type keeps whatever text it has. */
export function fromAdf(node: AdfNode): string {
  const { attrs = {}, content = [] } = node;
  switch (node.type) {
    case 'text':
      return marked(node);
    case 'hardBreak':
      return '\n';
    case 'rule':
      return '---';
    case 'paragraph':
      return joined(node, '');
    case 'heading':
      return `${'#'.repeat(Number(attrs.level) || 1)} ${joined(node, '')}`;
    case 'codeBlock':
      return `\`\`\`${attrs.language ?? ''}\n${joined(node, '')}\n\`\`\``;
    case 'blockquote':
      return joined(node, '\n\n').replace(/^/gm, '> ');
    case 'bulletList':
    case 'decisionList':
      return content.map((child) => item('- ', fromAdf(child))).join('\n');
    case 'orderedList':
      return content.map((child, index) => item(`${Number(attrs.order ?? 1) + index}. `, fromAdf(child))).join('\n');
    case 'listItem':
      return joined(node, '\n');
    case 'taskList':
      return content.map((child) => item(child.type === 'taskList' ? '  ' : '- ', fromAdf(child))).join('\n');
    case 'taskItem':
      return `[${attrs.state === 'DONE' ? 'x' : ' '}] ${joined(node, '')}`;
    case 'decisionItem':
      return joined(node, '');
    case 'table':
      return table(node);
    case 'date': {
      const date = new Date(Number(attrs.timestamp));
      return Number.isNaN(date.getTime()) ? '' : date.toISOString().slice(0, 10);
    }
    case 'expand':
    case 'nestedExpand':
      return `${attrs.title ? `**${attrs.title}**\n\n` : ''}${joined(node, '\n\n')}`;
    default:
      // Mentions, cards, statuses, emoji and media keep their content in `attrs`.
      return content.length > 0
        ? joined(node, '\n\n')
        : String(node.text ?? attrs.text ?? attrs.url ?? attrs.shortName ?? attrs.alt ?? '');
  }
}
