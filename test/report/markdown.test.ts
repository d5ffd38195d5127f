import fc from 'fast-check';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';
import { expect, test } from 'vitest';
import { bullets, code, fence, link, table, text } from '../../src/report/markdown.ts';

const parse = (markdown) => fromMarkdown(markdown, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] });
const nodes = (node) => [node, ...(node.children ?? []).flatMap(nodes)];
const shown = (node) => node.value ?? (node.children ?? []).map(shown).join('');
const kinds = (node) => [...new Set(nodes(node).map(({ type }) => type))].filter((type) => type !== 'link');

const PIECES = [...'\\`*_[]()<>|~#-+=!&$:.1 aя', '**', '<b>', '&amp;', '1. ', '---', 'http://a.test/', '<!--'];
const hostile = fc
  .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 12 })
  .map((pieces) => pieces.join('').replace(/ +/g, ' ').trim())
  .filter(Boolean);
const always = (check) => fc.assert(fc.property(hostile, check), { seed: 7, numRuns: 400 });

test('any text reads back as the same text in a paragraph, a list and a table cell', () => {
  always((raw) => {
    const paragraph = parse(text(raw));
    expect([shown(paragraph), kinds(paragraph)]).toEqual([raw, ['root', 'paragraph', 'text']]);
    expect(shown(parse(bullets([text(raw)])))).toBe(raw);
    const cells = nodes(parse(table(['a', 'b'], [[text(raw), 'end']]))).filter(({ type }) => type === 'tableCell');
    expect(cells.map(shown)).toEqual(['a', 'b', raw, 'end']);
  });
});

test('no text breaks out of a code span, a fence or its table cell', () => {
  always((raw) => {
    expect(parse(`a ${code(raw)}`).children[0].children[1]).toMatchObject({ type: 'inlineCode', value: raw });
    expect(parse(fence(`${raw}\n\`\`\`\n# x`)).children).toMatchObject([{ type: 'code' }]);
    expect(parse(table(['a', 'b'], [[code(raw), 'end']])).children[0].children[1].children).toHaveLength(2);
  });
});

test('control characters are spelled out, and only web addresses and paths become links', () => {
  expect(text('a\u001b[31m\u202eb')).toBe('a\\\\u001b\\[31m\\\\u202eb');
  expect(link('task', 'javascript:alert(1)')).toBe('task');
  expect(link('task', 'папка (1)/a b.md')).toBe('[task](папка%20%281%29/a%20b.md)');
});
