import type { Json } from '../../support/json.ts';
import { LIMITS } from '../limits.ts';
import { BROWSER_SETTINGS } from '../matrix.ts';
import { sameWord } from '../spelling.ts';
import { parseViewport } from '../viewport.ts';
import { Refusal } from '../yaml/problems.ts';
import { entriesOf, itemsOf, type Written } from '../yaml/written.ts';
import { readVariable } from './definitions.ts';
import { readChoice, readWord } from './scalars.ts';

export const THEMES = ['light', 'dark'] as const;
export const MOTIONS = ['reduce', 'reduced', 'no-preference', 'normal'] as const;

export function readSetting(name: (typeof BROWSER_SETTINGS)[number], written: Written): string {
  if (name === 'theme') return readChoice(written, name, THEMES);
  if (name === 'motion') return readChoice(written, name, MOTIONS).startsWith('reduce') ? 'reduce' : 'no-preference';
  const text = readWord(written, name);
  if (name === 'viewport') return parseViewport(text) && text.toLowerCase().replace(/ *[x×] */, 'x');
  try {
    if (name === 'locale') return Intl.getCanonicalLocales(text.replace('_', '-'))[0] ?? text;
    const known = new Intl.DateTimeFormat('en', { timeZone: text }).resolvedOptions().timeZone;
    return sameWord(text, [known]) ?? text;
  } catch {
    throw new Refusal(
      `"${text}" is not a ${name}`,
      `Write one like ${name === 'locale' ? 'de-DE' : 'Asia/Tokyo'}.`,
      written.line,
    );
  }
}

export function readMatrix(written: Written): Record<string, Json[]> | undefined {
  const columns = entriesOf(written, 'matrix', 'matrix: { title: ["", " "] }').map(
    ({ key, line, value }): [string, Json[]] => {
      const setting = sameWord(key, BROWSER_SETTINGS);
      const values = itemsOf(value).map((item) =>
        setting ? readSetting(setting, item) : readVariable({ key, line, value: item }),
      );
      if (!values.length)
        throw new Refusal(`${key} in the matrix has no values, so nothing would run`, 'Give it one or more.', line);
      return [setting ?? key, values];
    },
  );
  const rows = columns.reduce((count, [, values]) => count * values.length, 1);
  if (rows > LIMITS.matrixRows) {
    throw new Refusal(
      `the matrix has ${rows} rows; the limit is ${LIMITS.matrixRows}`,
      'Use fewer values, or several scenarios.',
    );
  }
  return columns.length ? Object.fromEntries(columns) : undefined;
}
