import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { parseGuards } from '../../src/automation/guards/file.ts';
import { addFeedback, FEEDBACK, openFeedback } from '../../src/learning/engine/feedback.ts';
import { readDinoStack } from '../../src/learning/import/dinostack.ts';
import { nothingFound } from '../../src/learning/import/found.ts';
import { readPassages } from '../../src/learning/passages.ts';
import { parseProfile } from '../../src/profile/parse.ts';
import { parseQuirks } from '../../src/profile/quirks.ts';
import { captionsOf } from '../../src/report/captions.ts';
import { parseData, parseScenarios } from '../../src/scenario/load.ts';
import { parseEnvFile } from '../../src/secrets/env-file.ts';
import { decodeText } from '../../src/support/files.ts';
import { findCriteria } from '../../src/tracker/criteria.ts';
import { workspace } from '../support/cli.ts';

// Files as people, editors and chats leave them.

const space = workspace();
afterAll(space.close);
function rootWith(path, content) {
  space.write(path, content);
  return space.dir;
}

const YAML_READERS = [
  ['a profile', 'language: café\n', (text) => parseProfile(text, 'p').profile.language],
  [
    'scenarios',
    'scenarios:\n  - { id: a, effect: café, steps: [{ api: GET / }] }\n',
    (text) => parseScenarios(text)[0].effect,
  ],
  ['quirks', '- kind: Port\n  Port: "3001"\n  why: café\n', (text) => parseQuirks(text)[0].why],
  [
    'guards',
    'Setup: café\nguards: [{ promise: a, command: b, breaks: [{ file: c, delete: true }] }]\n',
    (text) => parseGuards(text).setup,
  ],
  ['a submit document', 'goal: { text: café }\n', (text) => parseData(text, 's').goal.text],
];

test.for(YAML_READERS)(
  '%s: read in any encoding and inside a code fence; a no-break space is named',
  ([, text, read]) => {
    const saved = [
      Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`),
      Buffer.from(`\ufeff${text}`, 'utf16le'),
      Buffer.from(`\n\`\`\`yaml\n${text}\`\`\`\n`),
      Buffer.from(`---\n${text}\n---\n`),
    ];
    expect(saved.map((bytes) => read(decodeText(bytes, 'file')))).toEqual(saved.map(() => 'café'));
    expect(() => read(text.replace(/:[ \n]/, ':\u00a0'))).toThrow(/:1 .*no-break space/);
  },
);

test('a no-break space in a value stays, and a fence does not shift line numbers', () => {
  expect(parseData('a: 1\u00a0€\nb: |\n  Total:\u00a0none\n', 's')).toEqual({ a: '1\u00a0€', b: 'Total:\u00a0none\n' });
  expect(() => parseProfile('```yaml\nlanguage: en\nreview: some\n```', 'p')).toThrow('p:3');
});

test('a secret in typographic quotes is refused unseen; inside plain ones they are its own', () => {
  expect(() => parseEnvFile('A=1\nPASSWORD=“tea pot”', 'f')).toThrow(
    /^f:2 {2}the value of PASSWORD is in typographic quotes$/,
  );
  expect(parseEnvFile("PASSWORD='“tea pot”'", 'f').get('PASSWORD')).toBe('“tea pot”');
});

test('captions are read from UTF-16 with a closing document mark', () => {
  const root = rootWith('.qa/locales/de.yaml', Buffer.from('\ufeffverdict: Prüfung\r\n---\r\n', 'utf16le'));
  expect(captionsOf({ root, profile: { language: 'de' } })('verdict')).toBe('Prüfung');
});

test("a task's key in a lower heading swallows no criterion, and headings of one family stay criteria", () => {
  const read = (body) => findCriteria({ body, fields: {}, comments: [] });
  expect(read('Exported\n\n## SHOP-7: Coupons\n\n- It applies\n- It counts once')).toEqual([
    { quote: 'It applies' },
    { quote: 'It counts once' },
  ]);
  expect(read('## PAY-1: It applies\n\n## PAY-2: It counts once').map(({ id }) => id)).toEqual(['PAY-1', 'PAY-2']);
});

test('notes keep their items apart with the bullets of a word processor', () => {
  const path = join(rootWith('a.md', '• Three days\n  • Precedent: seen\n-\u00a0Free shipping\n'), 'a.md');
  expect(readPassages(path, 'a.md')).toMatchObject([
    { text: 'Three days', precedent: 'seen' },
    { text: 'Free shipping' },
  ]);
});

test.for([
  ['an empty line in its table', '| A | B | C | D |\n|-|-|-|-|\n\n| x | Open | Planning | 1 |\n'],
  [
    'the closed rows last',
    '| A | B | C | D |\n|-|-|-|-|\n| x | Open | planning | 1 |\n\n## CLOSED:\n\n| A | B | C | D | E |\n|-|-|-|-|-|\n| x | Old | planning | 1 | 2 |\n',
  ],
  ['a remark at its end', '| A | B | C | D |\n|-|-|-|-|\n| x | Open | planning | 1 |\n\nOffered in March.\n'],
])('feedback with %s keeps its open rows, and takes new ones', ([, text]) => {
  const root = rootWith(FEEDBACK, text);
  for (const rule of ['New', 'Newer']) addFeedback(root, { rule, catalog: 'planning' });
  expect(openFeedback(root).map(({ rule, catalog }) => `${rule} ${catalog}`)).toEqual([
    'Open planning',
    'New planning',
    'Newer planning',
  ]);
  expect(readFileSync(join(root, FEEDBACK), 'utf8').split('## Open').length).toBeLessThanOrEqual(2);
});

test.for(['•', '+', '1.', ' -'])("DinoStack's file is read with %s as its bullet, under any heading", (bullet) => {
  const text = `### DEV SERVER\ncommand:\u00a0npm start\nport: 3000\n\n### Knowledge\n-\n${bullet} Timing: /report needs 2s\n${bullet} port: use 3001\n`;
  const found = nothingFound();
  readDinoStack(rootWith('.agentic/qa.md', text), found);
  expect(found.settings.map(({ value }) => value)).toEqual(['http://localhost:3000', 'npm start']);
  expect([found.quirks, found.lessons]).toMatchObject([[{ on: '/report', within: '7s' }, { port: 3001 }], []]);
});
