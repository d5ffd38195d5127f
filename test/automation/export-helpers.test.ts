import fc from 'fast-check';
import { expect, test } from 'vitest';
import { string } from '../../src/automation/export/code.ts';
import { selectorOf } from '../../src/automation/export/helpers/select.ts';
import * as helpers from '../../src/automation/export/helpers/values.ts';
import { Values } from '../../src/automation/export/values.ts';
import { compareDecimals } from '../../src/scenario/decimal.ts';
import { inJsonPath, inPath, inScript } from '../../src/scenario/encodings.ts';
import { selectJson } from '../../src/scenario/json-path.ts';
import { literal } from '../../src/scenario/template.ts';
import { fillText, fillValue } from '../../src/scenario/variables.ts';
import { parseJson, stringifyJson } from '../../src/support/json.ts';
import { PATH_CASES } from '../support/matcher-cases.ts';

const SEEDED = { seed: 5, numRuns: 200 };
const awkward = fc.string({ unit: fc.constantFrom(...'a5 "\'`\\/?&#%*{$}é\n\u2028', '😀'), minLength: 1 });

/** What generated code gives in a test whose saved values are `data`. */
const evaluate = (code, data = {}) =>
  new Function('data', ...Object.keys(helpers), `return ${code}`)(data, ...Object.values(helpers));
const saved = new Values({ declared: {}, holderOf: () => 'data' });

test('a text arrives in a spec as it does in a replay, whether it is written, declared or saved', () => {
  const places = [
    ['{{v}}', undefined, undefined],
    ['$${{v}}{x} `{{v}}`', undefined, undefined],
    ['/a/b{{v}}?q={{v}}', 'path', inPath],
    ["$[?@.a == '{{v}}' || @.b == {{v}}]", 'jsonPath', inJsonPath],
    ['f({{v}}, "{{v}}", `{{v}}`)', 'script', inScript],
  ];
  const property = fc.property(awkward, (v) => {
    expect(evaluate(string(v))).toBe(v);
    const declared = new Values({ declared: { v: literal(v) }, holderOf: () => undefined });
    for (const [written, language, encode] of places) {
      const replayed = fillText(written, { vars: { v } }, encode);
      expect(evaluate(saved.text(written, language), { v })).toBe(replayed);
      expect(evaluate(declared.text(written, language))).toBe(replayed);
    }
  });
  fc.assert(property, SEEDED);
});

test('sums and comparisons are as exact in a spec as in a replay', () => {
  const decimal = fc
    .tuple(fc.integer({ min: -99_999, max: 99_999 }), fc.nat(3))
    .map(([units, places]) => (units / 10 ** places).toFixed(places));
  const operand = fc.oneof(decimal, decimal.map(Number), fc.constant(9007199254740993n));
  const property = fc.property(operand, operand, fc.constantFrom(...'+-*'), (a, b, operator) => {
    const written = `{{a ${operator} b - 0.10}}`;
    const plain = (text) => text.replace(/^-(?=[0.]+$)/, '');
    expect(evaluate(saved.text(written), { a, b })).toBe(plain(fillText(written, { vars: { a, b } })));
    expect(String(evaluate(saved.data(written), { a, b }))).toBe(plain(String(fillValue(written, { vars: { a, b } }))));
    expect(Math.sign(helpers.compareDecimals(a, b))).toBe(compareDecimals(a, b));
  });
  fc.assert(property, SEEDED);
});

test('a member that a value lacks is an error in a spec as in a replay, and one that is null is not', () => {
  const vars = { user: { tags: ['a'], name: null } };
  const declared = new Values({ declared: vars, holderOf: () => undefined });
  for (const values of [saved, declared]) {
    expect(evaluate(values.data(['{{user.tags.0}}', '{{user.name}}']), vars)).toEqual(['a', null]);
    for (const written of ['{{user.email}}', 'To {{user.tags.1}}']) {
      expect(() => fillValue(written, { vars })).toThrow('the value has no');
      expect(() => evaluate(values.data(written), vars)).toThrow('no such member');
    }
  }
});

test('large integers keep their digits, and digits inside a string stay text', () => {
  const text = '{"id":9007199254740993,"note":"is 9007199254740993 \\" 1","ratio":0.12345678901234568}';
  expect(helpers.parseJson(text)).toEqual(parseJson(text));
  expect(helpers.stringifyJson(parseJson(text))).toBe(stringifyJson(parseJson(text)));
});

test('a JSONPath selects in a spec what it does in a replay, or is refused', () => {
  const [[, document]] = PATH_CASES;
  const more = [
    '$',
    '$.rows[?(@.name != "Ann")].id',
    '$.rows[?!@.x && @.id >= 1].name',
    '$.one.*.id',
    '$.rows[0].name[0]',
  ];
  const refused = [...PATH_CASES.map(([path]) => path), ...more, '$.rows[0,1].id', '$.rows[::2]'].filter((path) => {
    let select;
    try {
      select = selectorOf(path.slice(1));
    } catch {
      return true;
    }
    expect(select(document), path).toEqual(selectJson(path, document));
    return false;
  });
  expect(refused).toEqual([
    '$.rows[?@.id > 0 && !(@.name == "Bob")].tags',
    '$.rows[?length(@.tags) == 0 || search(@.name, "^A")].name',
    '$.rows[0,1].id',
    '$.rows[::2]',
  ]);
});
