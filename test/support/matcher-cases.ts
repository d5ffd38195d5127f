const BIG = 9007199254740993n;

/** Each is a matcher, JSON that it holds for, and JSON that it must not hold for. `undefined` is nothing selected. */
export const JSON_CASES = [
  [1, [1], ['1', [1], true, undefined]],
  [null, [null], [undefined, 0, '']],
  [BIG, [BIG], [BIG - 1n, 9007199254740992, String(BIG)]],
  [{ a: 1, b: [2] }, [{ b: [2], a: 1 }], [{ a: 1 }, { a: 1, b: [2], c: 3 }]],
  [{ equals: { not: 1 } }, [{ not: 1 }], [2]],
  [{ not: 1 }, [2, null, [2]], [1, [2, 1], undefined]],
  [{ not: null }, [0, [], [0, '']], [null, [null], [1, null], undefined]],
  [{ not: { id: 1 } }, [{ id: 2 }, [{ id: 2 }], [{ id: 1, n: 0 }]], [{ id: 1 }, [{ id: 2 }, { id: 1 }]]],
  [{ not: [1] }, [[1, 2], 1], [[1]]],
  [{ contains: 'an' }, ['Jan', ['an']], [['Jan'], null, undefined, { an: 1 }]],
  [{ contains: 1 }, [[2, 1]], [[11], ['1'], 1]],
  [{ contains: [1, 2] }, [[2, 3, 1], [[1, 2]]], [[1]]],
  [{ contains: { id: { gt: 1 } } }, [[{ id: 2, n: 0 }], { id: 2, n: 0 }], [[{ id: 1 }], [{}], []]],
  [{ not: { contains: 'a' } }, ['b', [], ['ab']], ['a', ['a'], null, 5, undefined]],
  [{ matches: '(?i)^a\\d$' }, ['A1'], ['A12', null, ['A1'], undefined]],
  [{ gt: 1, lte: 2.5 }, [2.5, '2.50'], [1, 3, null, '2 x', [2], undefined]],
  [{ gte: BIG }, [BIG], [BIG - 1n]],
  [{ lt: '2030-01-02' }, ['2030-01-02T01:00:00+02:00'], ['2030-01-02T00:00:00Z', 'soon', 5]],
  [{ length: 1 }, [[0], 'a'], [[], 1, undefined]],
  [{ length: { gt: 1 } }, [[0, 0]], [[0], null]],
  [
    { sorted: 'asc' },
    [
      [1, 1, 10],
      ['9', '10'],
      ['ann', 'Bob'],
      ['Bob', 'ann'],
    ],
    [[2, 1], ['10', '9'], ['b', 'a'], [], 'ab'],
  ],
  [{ sorted: 'desc' }, [[2, 1]], [[1, 2]]],
  [{ every: { gt: 0 } }, [[1, 2]], [[1, 0], [], 1]],
  [{ absent: true }, [undefined], [null, [], '']],
  [{ absent: false }, [null], [undefined]],
];

/** The same for drawn text, where a literal is a part of it. */
export const TEXT_CASES = [
  ['Total: 90', ['Sum Total: 90 €'], ['total: 90']],
  [['a', 'b'], ['b a'], ['a']],
  ['', [''], ['a']],
  [{ equals: '90' }, ['90'], ['190']],
  [{ not: 'Error' }, ['Fine'], ['An Error here']],
  [{ not: ['a', 'b'] }, ['c'], ['a']],
  [{ matches: '^\\d+$' }, ['12'], ['12a']],
  [{ gt: 1000 }, ['Total: $1,200.50', '1 200,50 €'], ['12,50 €', '-1,200', '1200 of 1300', 'none']],
];

const ROWS = {
  rows: [
    { id: 1, name: 'Ann', tags: ['a'] },
    { id: BIG, name: 'Bob', tags: [] },
  ],
  one: [{ id: 1 }],
  none: [],
  'a-b': null,
};

/** Each is a JSONPath, a document and what it selects. */
export const PATH_CASES = [
  ['$.rows[0].name', 'Ann'],
  ['$.rows[-1].id', BIG],
  ["$['a-b']", null],
  ['$.a-b', null],
  ['$.rows.length', 2],
  ['$.rows[*].name', ['Ann', 'Bob']],
  ['$.one[*].id', [1]],
  ['$..name', ['Ann', 'Bob']],
  ['$.rows[1:].name', ['Bob']],
  [`$.rows[?@.id == ${BIG}].name`, ['Bob']],
  ['$.rows[?@.id > 0 && !(@.name == "Bob")].tags', [['a']]],
  ['$.rows[?length(@.tags) == 0 || search(@.name, "^A")].name', ['Ann', 'Bob']],
  ['$.rows[?@.tags[0]].name', ['Ann']],
  [`$.rows[?@.id == ${BIG + 2n}].name`, undefined],
  ['$.none[*].id', undefined],
  ['$.rows[5].id', undefined],
].map(([path, selected]) => [path, ROWS, selected]);
