import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseDuration } from '../../src/scenario/duration.ts';
import { fillStep } from '../../src/scenario/fill.ts';
import { selectJson } from '../../src/scenario/json-path.ts';
import { parseStep } from '../../src/scenario/load.ts';
import { match } from '../../src/scenario/matcher.ts';
import { parseTarget } from '../../src/scenario/parse-target.ts';
import { parseRequest, requestMatches } from '../../src/scenario/request.ts';
import { literal } from '../../src/scenario/template.ts';
import { fillText, fillValue, scopeFor } from '../../src/scenario/variables.ts';
import { refusalOf } from '../support/refusal.ts';

const secrets = { get: (name) => ({ KEY: 'k{{uid}}' })[name] };
const NOW = new Date('2024-02-28T20:00:00Z');
const saved = (vars) => ({ vars, secrets, now: NOW });
const filled = (written, vars) => fillStep(parseStep(written)[0], saved(vars));

test.each([
  ['{{a}}', 7, 7],
  ['{{ a }}', { b: [1] }, { b: [1] }],
  ['{{a.b.0}}', { b: [1] }, 1],
  ['no. {{a}}', 7, 'no. 7'],
  ['{{a + 0.2}}', 0.1, 0.3],
  ['{{a - 10}}', '19.90', '9.90'],
  ['€{{a + 1.10}}', 2.2, '€3.30'],
  ['{{a + 1}}', 'Cart: 1,299', '1300'],
  ['{{a + 1}}', 9007199254740993n, 9007199254740994n],
  ['{{a * 3 - a}}', 1.1, 2.2],
  ['{{today + 2d}} {{today - 1w}}', 0, '2024-03-01 2024-02-21'],
  ['{{secret.KEY}}', 0, 'k{{uid}}'],
  ['{{{{a}}', 0, '{{a}}'],
])('%s with %o is %o', (text, a, value) => expect(fillValue(text, saved({ a }))).toEqual(value));

test('a variable may use others, also one that is saved later, and each run has its own uid', () => {
  const [one, two] = [1, 2].map(() => scopeFor({ name: 'qa-{{uid}}', next: '{{id + 1}}' }, secrets, NOW, 'Asia/Tokyo'));
  one.vars.id = 4;
  expect(fillText('{{name}} {{next}} {{today}}', one)).toMatch(/^qa-[a-z\d]{10} 5 2024-02-29$/);
  expect(fillText('{{name}}', one)).not.toBe(fillText('{{name}}', two));
});

test('what cannot be filled is named', () => {
  expect(refusalOf(() => fillText('{{secret.GONE}}', saved({})))).toContain('the secret GONE is not set');
  expect(refusalOf(() => fillText('{{constructor}}', saved({})))).toContain('has no value');
  expect(refusalOf(() => fillText('{{a + 1}}', saved({ a: '3 of 4' })))).toContain('needs a number');
  expect(refusalOf(() => filled({ api: 'DELETE /carts/{{a}}' }, { a: '..' }))).toContain('cannot stand in a path');
});

test('only a value that starts a path is taken as a path', () => {
  expect(filled({ api: 'GET {{a}}/{{a}}' }, { a: '/x?y' }).subject).toBe('GET /x?y/%2Fx%3Fy');
});

test('a value is never taken for a matcher, and a count is a number', () => {
  const { json } = filled({ api: 'GET /', json: { $: '{{a}}' } }, { a: { not: 1 } });
  expect([match(json.$, { not: 1 }).held, match(json.$, 2).held]).toEqual([true, false]);
  expect(filled({ see: 'row', count: '{{a + 1}}', text: '{{b}}' }, { a: '2', b: 5 })).toMatchObject({
    count: 3,
    text: '5',
  });
});

test('any value arrives unchanged: in a path, a query, a body, a target, a pattern, a JSONPath and a script', () => {
  const values = fc.string({
    unit: fc.constantFrom(...'a5 "\'`\\/?&#%+*$(é\n', '{{uid}}', `\${a}`, '>>', '😀'),
    minLength: 1,
  });
  const arrives = (a) => {
    const json = { '$[?@.n == "{{a}}"].n': { matches: '^{{a}}$' } };
    const api = filled({ api: 'POST /x/{{a}}?q={{a}}', body: { n: '{{a}}', m: '<{{a}}>' }, json }, { a });
    const url = new URL(parseRequest(api.subject).path, 'http://shop.test');
    expect([decodeURIComponent(url.pathname.slice(3)), url.searchParams.get('q'), api.body]).toEqual([
      a,
      a,
      { n: a, m: `<${a}>` },
    ]);
    const [[path, matcher]] = Object.entries(api.json);
    expect(selectJson(path, [{ n: a }, { n: `${a}x` }])).toEqual([a]);
    expect([match(matcher, a).held, match(matcher, `${a}a`).held]).toEqual([true, false]);

    const click = filled({ click: 'row has "{{a}}" >> button', sends: 'POST /x/{{a}}?q={{a}}' }, { a });
    expect(parseTarget(click.subject)[0].has).toEqual([a]);
    expect(requestMatches(parseRequest(click.sends), { method: 'POST', path: url.pathname + url.search })).toBe(true);
    expect(requestMatches(parseRequest(click.sends), { method: 'POST', path: `${url.pathname}b${url.search}` })).toBe(
      false,
    );
    const script = filled({ eval: '["{{a}}", \'{{a}}\', `{{a}}`, {{a}}]' }, { a }).subject;
    expect(new Function(`return ${script}`)()).toEqual([a, a, a, a]);
    expect(fillText(literal(a), saved({}))).toBe(a);
  };
  fc.assert(fc.property(values, arrives), { seed: 5, numRuns: 200, examples: [['5" nail']] });
});

test('sums of cents are exact', () => {
  const euros = (cents) => `${Math.floor(cents / 100)}.${String(cents % 100).padStart(2, '0')}`;
  const adds = (a, b) => fillValue(`{{a + ${euros(b)}}}`, saved({ a: Number(euros(a)) })) === Number(euros(a + b));
  fc.assert(fc.property(fc.nat(1e9), fc.nat(1e9), adds), { seed: 6 });
});

test('a pattern takes * for one segment, and counts the query only if it gives one', () => {
  const fits = (pattern, path) => requestMatches(parseRequest(pattern), { method: 'GET', path });
  expect([fits('GET /a/*/c 200', '/a/b/c?d=1'), fits('GET /a?d=x y', '/a?e=1&d=x+y')]).toEqual([true, true]);
  expect([
    fits('GET /a/*', '/a/b/c'),
    fits('GET /a/*', '/a/'),
    fits('GET /a?d=1', '/a?d=2'),
    fits('PUT /a', '/a'),
  ]).not.toContain(true);
});

test('a duration has its unit', () => {
  expect(['500ms', '1.5s', '1h30m'].map(parseDuration)).toEqual([500, 1500, 5_400_000]);
  expect(refusalOf(() => parseDuration('2 minutes'))).toContain('is not a duration');
});
