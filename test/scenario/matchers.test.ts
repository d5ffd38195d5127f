import fc from 'fast-check';
import { expect, test } from 'vitest';
import { matchAt, savedJson, selectJson } from '../../src/scenario/json-path.ts';
import { match, matchText, matchValue } from '../../src/scenario/matcher.ts';
import { JSON_CASES, PATH_CASES, TEXT_CASES } from '../support/matcher-cases.ts';

const agrees = (check) => (matcher, good, bad) => {
  expect(good.filter((actual) => !check(matcher, actual).held)).toEqual([]);
  expect(bad.filter((actual) => check(matcher, actual).held)).toEqual([]);
};

test.each(JSON_CASES)('%o holds for the right JSON and for no other', agrees(match));
test.each(TEXT_CASES)('%o holds for the right text and for no other', agrees(matchText));
test.each(PATH_CASES)('%s selects what it names', (path, document, selected) =>
  expect(selectJson(path, document)).toEqual(selected),
);

test('a value and a list are compared whole, and amounts in a list by their size', () => {
  agrees(matchValue)('5', ['5'], ['15', null]);
  agrees(matchValue)(['a', { contains: 'b' }], [['a', 'abc']], [['a'], ['b', 'a'], ['aa', 'b']]);
  agrees(matchValue)({ sorted: 'asc' }, [['$9.50', '$1,000.00']], [['$10.00', '$9.50']]);
});

test('a wildcard gives a list over one row and over two', () => {
  for (const rows of [[{ id: 7 }], [{ id: 7 }, { id: 8 }]]) {
    expect(matchAt('$[*].id', { contains: 7, length: rows.length }, rows).held).toBe(true);
    expect(matchAt('$[*].id', 7, rows).held).toBe(false);
  }
});

test('a filter that finds one row gives its value, and one that finds two does not', () => {
  const [path, row] = ['$[?@.name == "Ann"].id', { name: 'Ann', id: 7 }];
  expect([savedJson(path, [row]), matchAt(path, 7, [row]).held, matchAt(path, { length: 1 }, [row]).held]).toEqual([
    7,
    true,
    true,
  ]);
  expect(matchAt(path, 7, [row, row]).held).toBe(false);
  expect(matchAt(path, { not: 7 }, [row, row]).held).toBe(false);
});

test('a failure shows types apart, and what was counted', () => {
  expect(match(1, '1')).toEqual({ held: false, expected: '1', actual: '"1"' });
  expect(match({ length: { gt: 2 } }, [1])).toMatchObject({ expected: 'length more than 2', actual: 'length 1: [1]' });
  expect(selectJson('$.constructor', {})).toBeUndefined();
});

test('equals holds exactly for equal JSON, not is its opposite, and neither holds for nothing', () => {
  const json = fc.jsonValue({ maxDepth: 2 }).map((value) => JSON.parse(JSON.stringify(value)));
  const lawful = (a, b) => {
    expect(match({ equals: a }, structuredClone(a)).held).toBe(true);
    expect(match({ equals: [a] }, [a, b]).held).toBe(false);
    expect(match({ not: { equals: a } }, b).held).toBe(!match({ equals: a }, b).held);
    expect([match({ equals: a }, undefined).held, match({ not: a }, undefined).held]).toEqual([false, false]);
  };
  fc.assert(fc.property(json, json, lawful), { seed: 7, numRuns: 200 });
});
