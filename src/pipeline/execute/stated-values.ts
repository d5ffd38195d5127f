import type { Scenario } from '../../scenario/scenario.ts';
import type { Step } from '../../scenario/step.ts';

interface Value {
  /** How it is used: as an input, or as an expectation with its comparison. */
  use: string;
  text: string;
}

const EXPECTED = [
  'status',
  'json',
  'text',
  'value',
  'count',
  'list',
  'attr',
  'style',
  'state',
  'is',
  'header',
  'stdout',
  'exit',
  'download',
];
const SENT = ['with', 'body', 'form', 'multipart', 'raw', 'as', 'times'];
const COMPARISONS = ['not', 'gt', 'gte', 'lt', 'lte', 'absent'];

/** Numbers by their value, so that 96, 96.00 and "$96" are one. Digits inside a word, as in AC2, are none. */
const numbersIn = (text: string): string[] =>
  [...text.matchAll(/(?<![\p{L}\d_.])\d+(?:,\d{3}(?!\d))*(?:[.,]\d+)?/gu)].map(([digits]) =>
    String(Number(digits.replace(/,(?=\d{3}(?!\d))/g, '').replace(',', '.'))),
  );

function leaves(value: unknown, use: string): Value[] {
  if (value === undefined || value === null || typeof value === 'boolean') return [];
  if (Array.isArray(value)) return value.flatMap((item) => leaves(item, use));
  if (typeof value === 'object') {
    return Object.entries(value).flatMap(([key, item]) =>
      leaves(item, COMPARISONS.includes(key) ? `${use} ${key}` : use),
    );
  }
  const text = String(value).trim().toLowerCase();
  return [...(/\p{L}/u.test(text) ? [text] : []), ...numbersIn(text)].map((one) => ({ use, text: one }));
}

function valuesOfStep(step: Step): Value[] {
  const options: Record<string, unknown> = step;
  const named =
    step.kind === 'see' || step.kind === 'absent'
      ? [...step.subject.matchAll(/(?<!css |testid )"((?:[^"\\]|\\.)+)"(?= |$)/g)]
      : [];
  return [
    ...leaves(
      named.map(([, name]) => name),
      step.kind === 'absent' ? 'expected absent' : 'expected',
    ),
    ...leaves([step.kind === 'url' ? step.subject : undefined, String(options.sends).split(' ')[2]], 'expected'),
    ...EXPECTED.flatMap((key) => leaves(options[key], 'expected')),
    ...SENT.flatMap((key) => leaves(options[key], 'input')),
  ];
}

/** Variables are written out, so that a value cannot be hidden in one, nor kept in one that nothing reads. */
function valuesOf({ as, vars, matrix, fixtures, given, steps }: Scenario): Value[] {
  const known = { ...vars, ...matrix };
  const writtenOut = ({ use, text }: Value): Value[] => [
    { use, text },
    ...Object.entries(known).flatMap(([name, value]) =>
      [...text.matchAll(/\{\{(.*?)\}\}/g)].some(([, inside = '']) =>
        inside.split(/[^\w.-]+/).includes(name.toLowerCase()),
      )
        ? leaves(value, use)
        : [],
    ),
  ];
  const all = [...fixtures.flatMap(({ setup }) => setup), ...given, ...steps].flatMap(valuesOfStep);
  return [...leaves(as, 'input'), ...all.flatMap(writtenOut)];
}

function states(quote: string, text: string): boolean {
  if (!/\p{L}/u.test(text)) return numbersIn(quote).includes(text);
  const words = (whole: string): string =>
    ` ${whole
      .toLowerCase()
      .replace(/[^\p{L}\d]+/gu, ' ')
      .trim()} `;
  return text.length > 1 && words(quote).includes(words(text));
}

/** The values that a revision takes away although a requirement states them. */
export function statedValues(recorded: Scenario, proposed: Scenario, quotes: string[]): string[] {
  const [before, after] = [valuesOf(recorded), valuesOf(proposed)];
  const count = (values: Value[], { use, text }: Value): number =>
    values.filter((one) => one.use === use && one.text === text).length;
  const lost = before.filter((value) => count(after, value) < count(before, value));
  return [...new Set(lost.map(({ text }) => text))].filter((text) => quotes.some((quote) => states(quote, text)));
}
