const BLOCK = /\{(code|noformat)(?::([^}]*))?\}\n?([\s\S]*?)\n?\{\1\}/g;

const inline = (text: string): string =>
  text
    .replace(/\{(?:color|panel|quote)(?::[^}]*)?\}/g, '')
    .replace(/\{\{(.+?)\}\}/g, '`$1`')
    .replace(/(?<![\w*\\])\*(\S(?:[^*]*\S)?)\*(?![\w*])/g, '**$1**')
    .replace(/(?<![\w\\-])-(\p{L}(?:[^\n]*?[^\s\\])?)-(?![\w-])/gu, '~~$1~~')
    .replace(/(?<!\\)\[([^|\]]+)\|(\w+:[^\]|]+)[^\]]*\]/g, '[$1]($2)');

function lines(text: string): string {
  let inTable = false;
  const converted = text.split('\n').map((line) => {
    const opensTable = !inTable;
    inTable = /^\s*\|.*\|\s*$/.test(line);
    if (inTable) {
      const cells = inline(line)
        .trim()
        .split(/(?<!\\)\|\|?/)
        .slice(1, -1);
      const row = (values: string[]): string => `| ${values.map((value) => value.trim()).join(' | ')} |`;
      if (!opensTable) return row(cells);
      const rule = row(cells.map(() => '---'));
      return line.trim().startsWith('||')
        ? `\n${row(cells)}\n${rule}`
        : `\n${row(cells.map(() => ''))}\n${rule}\n${row(cells)}`;
    }
    const [, level, heading = ''] = /^\s*h([1-6])\.\s*(.*)/.exec(line) ?? [];
    if (level) return `${'#'.repeat(Number(level))} ${inline(heading)}`;
    const [, bullets, item = ''] = /^\s*([*#]+|-)\s+(.*)/.exec(line) ?? [];
    if (bullets) return `${'   '.repeat(bullets.length - 1)}${bullets.endsWith('#') ? '1.' : '-'} ${inline(item)}`;
    return (opensTable ? '' : '\n') + inline(line.replace(/^bq\.\s/, '> '));
  });
  return converted.join('\n');
}

/** Jira's wiki markup as Markdown: headings, lists, tables, code, emphasis and links. */
export function fromWiki(markup: string): string {
  const text = markup.replace(/\r\n?/g, '\n');
  let markdown = '';
  let position = 0;
  for (const { 0: whole, 2: options = '', 3: code, index } of text.matchAll(BLOCK)) {
    const language = /^\w+$/.test(options) ? options : '';
    markdown += `${lines(text.slice(position, index))}\n\`\`\`${language}\n${code}\n\`\`\`\n`;
    position = index + whole.length;
  }
  return (markdown + lines(text.slice(position))).trim();
}
