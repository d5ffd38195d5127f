import type { Root } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';

export const parseMarkdown = (source: string): Root =>
  fromMarkdown(source, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] });

/** Writes the bullets of word processors and chat programs as Markdown's. */
const withPlainBullets = (line: string): string =>
  line
    .replace(/[\u00a0\u2007\u202f\u3000]/g, ' ')
    .replace(/[\u200b\ufeff]/g, '')
    .replace(/^(\s*)(?:[•◦▪▫■□●○‣⁃·・☐☑☒✓✔✅➢→]\ufe0f?\s*|(?:[–—]|\(\d+\)|\(?[a-zа-я]\)|\[[ xX]?\])\s+)/iu, '$1- ');

const isRow = (line?: string): boolean => /^\s*\|/.test(line ?? '');

/** The lines of a text that a person wrote, as the Markdown that was meant. Each keeps its number. */
export function mendedLines(markdown: string): string[] {
  const lines = markdown.split(/\r\n?|\n/).map(withPlainBullets);
  // An empty line ends a table for Markdown, but not for its writer.
  for (let at = 1; at < lines.length; at++) {
    if (!isRow(lines[at - 1])) continue;
    let next = at;
    while (lines[next]?.trim() === '') next++;
    const opensTable = /^[\s|:-]+-[\s|:-]+$/.test(lines[next + 1] ?? '');
    if (isRow(lines[next]) && !opensTable) lines.fill('| |', at, next);
  }
  return lines;
}
