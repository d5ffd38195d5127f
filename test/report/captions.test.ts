import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import en from '../../engine/locales/en.json' with { type: 'json' };
import { captionsFor } from '../../src/report/captions.ts';
import { parseLocale, placeholdersOf } from '../../src/report/locale-file.ts';
import { ROOT, workspace } from '../support/cli.ts';
import { smallSession } from '../support/journal.ts';

const LOCALES = join(ROOT, 'engine/locales');

test.for(readdirSync(LOCALES))('%s has every caption with its placeholders, and no emoji', (file) => {
  const text = readFileSync(join(LOCALES, file), 'utf8');
  expect(Object.keys(parseLocale(text, file, en))).toEqual(Object.keys(en));
  expect(text).not.toMatch(/\p{Extended_Pictographic}/u);
});

test('each Russian caption is translated, and counts take the right form', () => {
  const ru = captionsFor('ru-RU');
  const untranslated = Object.keys(en).filter((key) => !/[а-я]/i.test(ru(key, { count: 1 })));
  expect(untranslated.map((key) => placeholdersOf(en[key]))).toEqual([['{text}']]);
  expect([1, 3, 11, 21].map((count) => ru('headline.findings', { count }))).toEqual([
    '1 открытая находка',
    '3 открытые находки',
    '11 открытых находок',
    '21 открытая находка',
  ]);
});

test.for([
  ['verdict: Urteil\nverdikt: Urteil', 'de.yaml:2  "verdikt" is no caption.'],
  ['round.number: Runde {nummer}', 'de.yaml:1  "round.number" has {nummer}.'],
  ['verdict:', 'de.yaml:1  "verdict" has no text.'],
  ['- verdict', 'de.yaml:1  is not a map of captions.'],
  ['task: a\ntask: b', 'de.yaml:2  Map keys must be unique'],
])('a project locale with %j is refused', ([text, message]) => {
  expect(() => parseLocale(text, 'de.yaml', en)).toThrow(message);
});

test('a project supplies a language; until it does, captions are English and the tool says so', async () => {
  const { dir, qa, write, close } = workspace({ '.qa/profile.yaml': 'contract: 1\nlanguage: de\n' });
  onTestFinished(close);
  smallSession(dir);
  const { folders, notices } = (await qa(['render', '--json'])).json;
  expect(notices).toEqual([expect.stringContaining('Add .qa/locales/de.yaml')]);
  write('.qa/locales/de.yaml', '\ufeffverdict: Urteil\r\nverdict.fail: nicht bestanden\r\n');
  expect((await qa(['render', '--json'])).json.notices).toEqual([]);
  expect(readFileSync(join(dir, folders[0], '99-report.md'), 'utf8')).toMatch(/Urteil: nicht bestanden.*## Findings/s);
});
