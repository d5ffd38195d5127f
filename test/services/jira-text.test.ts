import { expect, test } from 'vitest';
import { findCriteria } from '../../src/tracker/criteria.ts';
import { fromAdf } from '../../src/tracker/jira/from-adf.ts';
import { fromWiki } from '../../src/tracker/jira/from-wiki.ts';
import { toAdf } from '../../src/tracker/jira/to-adf.ts';
import { toWiki } from '../../src/tracker/jira/to-wiki.ts';

const quotes = (body) => findCriteria({ body, fields: {}, comments: [] }).map(({ quote }) => quote);

test('what a document keeps in attributes is read', () => {
  const content = [
    { type: 'mention', attrs: { id: '1', text: '@Support' } },
    { type: 'text', text: ' sets ' },
    { type: 'status', attrs: { text: 'PAID' } },
    { type: 'text', text: ' by ', marks: [{ type: 'strong' }] },
    { type: 'date', attrs: { timestamp: '1767225600000' } },
    { type: 'hardBreak' },
    { type: 'inlineCard', attrs: { url: 'https://example.com/spec' } },
  ];
  const tasks = { type: 'taskList', content: [{ type: 'taskItem', attrs: { state: 'TODO' }, content }] };
  expect(fromAdf({ type: 'doc', content: [{ type: 'panel', content: [tasks] }] })).toBe(
    '- [ ] @Support sets PAID **by** 2026-01-01\n  https://example.com/spec',
  );
});

test('Markdown comes back from a document and from wiki markup as it was', () => {
  const markdown = [
    '## Result',
    '**Failed** on `FR-2`, see [the report](https://example.com/r)',
    '| Id | Verdict |\n| --- | --- |\n| FR-1 | pass |\n| FR-2 |  |',
    '- one\n- two',
    '```\nh1. not a heading\n```',
  ].join('\n\n');
  expect(fromAdf(toAdf(markdown))).toBe(markdown);
  expect(fromWiki(toWiki(markdown)).replace(/\n{3,}/g, '\n\n')).toBe(markdown);
});

test('criteria are found in wiki lists and tables, with their numbers intact', () => {
  const expected = ['Total is 2 * 3 * 4', 'A well-known code gives -5 - never less'];
  expect(quotes(fromWiki(`h2. Acceptance criteria\r\n# ${expected[0]}\r\n# ${expected[1]}`))).toEqual(expected);
  expect(quotes(fromWiki(`Intro\n||ID||Text||\n|AC1|${expected[0]}|\n|*AC2*|${expected[1]}|\nThanks`))).toEqual(
    expected,
  );
});

test('quoted text starts no wiki macro, link or image', () => {
  expect(toWiki('{html} \\[~admin\\] !x.png!\n\n```\n{noformat}[~admin]\n```')).toBe(
    '\\{html\\} \\[\\~admin\\] \\!x.png\\!\n\n{noformat}\n{\u2060noformat}[~admin]\n{noformat}',
  );
});
