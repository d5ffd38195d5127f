import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { parseBatch, parseData, parseScenarios, parseStep } from '../../src/scenario/load.ts';
import { rowsOf } from '../../src/scenario/matrix.ts';
import { literal } from '../../src/scenario/template.ts';
import { scenariosYaml, writtenStep } from '../../src/scenario/write.ts';
import { inlineYaml } from '../../src/scenario/yaml/inline.ts';
import { refusalOf } from '../support/refusal.ts';

const load = (text) => parseScenarios(text, { file: 'a.qa.yaml' });
/** A file whose first step stands on line 4. */
const fileWith = (steps) => `scenarios:\n  - id: one\n    steps:\n${steps.replace(/^/gm, '      ')}\n      - url: /\n`;
const stepOf = (line) => writtenStep(load(fileWith(line))[0].steps[0]);
const withoutSources = (data) =>
  JSON.parse(JSON.stringify(data, (key, value) => (key === 'source' ? undefined : value)));

const WHOLE = `
vars: { code: TEN, unused: 1, label: "qa-{{uid}}" }
targets: { summary: region "Summary", total: summary >> testid "total" }
flows:
  apply:
    - do: type-code
    - click: button "Apply"
  type-code:
    - { fill: textbox "Coupon", with: "{{code}}" }
actors:
  buyer:
    login:
      - { api: POST /login, save: { token: $.token } }
    headers: { Authorization: "Bearer {{token}}" }
  admin: { basic: [admin, "{{secret.PASSWORD}}"] }
  idle: {}
fixtures:
  cart:
    setup:
      - { api: POST /carts, body: { name: "{{label}}" }, save: { cart: $.id } }
    teardown:
      - api: DELETE /carts/{{cart}}
defaults: { as: buyer, use: cart, timeout: 2s }
scenarios:
  - id: applies
    covers: FR-1
    matrix: { timezone: [UTC, Asia/Tokyo], title: ["", " "] }
    steps:
      - { do: apply, as: admin }
      - { see: total, text: "{{title}}" }
  - id: plain
    as: anonymous
    use: []
    no-readback: the mail cannot be read
    unchanged: GET /carts
    steps:
      - api: GET /
`;

describe('a scenario is written out whole', () => {
  const [applies, plain] = load(WHOLE);

  test('with its defaults, flows and named targets', () => {
    expect(applies).toMatchObject({ covers: ['FR-1'], priority: 'Major', as: 'buyer', timeout: '2s' });
    expect(applies.steps.map(({ source }) => `${source.line} ${source.text}`)).toEqual([
      '9 { fill: textbox "Coupon", with: "{{code}}", as: admin }',
      '7 { click: button "Apply", as: admin }',
      '30 { see: region "Summary" >> testid "total", text: "{{title}}" }',
    ]);
    expect(rowsOf(applies).map(Object.values)).toEqual([
      ['UTC', ''],
      ['UTC', ' '],
      ['Asia/Tokyo', ''],
      ['Asia/Tokyo', ' '],
    ]);
  });

  test('with only the actors, fixtures and variables that it uses', () => {
    expect([Object.keys(applies.actors), Object.keys(applies.vars)]).toEqual([
      ['buyer', 'admin'],
      ['code', 'label'],
    ]);
    expect([plain.actors, plain.fixtures, plain.vars]).toEqual([{}, [], {}]);
  });

  test('and loads the same from the file that is written for it, even where two define a name differently', () => {
    const other = load(WHOLE.replace('POST /carts', 'POST /baskets').replace('id: applies', 'id: other'))[0];
    const scenarios = [applies, plain, other];
    expect(withoutSources(load(scenariosYaml(scenarios)))).toEqual(withoutSources(scenarios));
  });

  test('from JSON, and with a BOM, CRLF or another letter case', () => {
    const json = JSON.stringify(parseData(WHOLE, 'data'), null, '\t');
    const shouted = WHOLE.replace(/\b(scenarios|steps|click|with|api):/g, (key) => key.toUpperCase()).replace(
      'GET /\n',
      'get /\n',
    );
    for (const text of [json, `\ufeff${WHOLE.replaceAll('\n', '\r\n')}`, shouted]) {
      expect(withoutSources(load(text))).toEqual(withoutSources([applies, plain]));
    }
  });
});

describe('YAML does not change what was meant', () => {
  test.each([
    ['- { fill: label "A", with: 007 }', { with: '007' }],
    ['- { fill: label "A", with: 1.10 }', { with: '1.10' }],
    ['- { fill: label "A", with: null }', { with: 'null' }],
    ['- { see: cell, text: 1.50, list: [1, 02] }', { text: '1.50', list: ['1', '02'] }],
    [
      '- { api: POST /, body: { zip: 01234, phone: +1555, n: 1.5, no: no, on: true } }',
      { body: { zip: '01234', phone: '+1555', n: 1.5, no: 'no', on: true } },
    ],
    ['- { api: GET /, json: { $.id: 9007199254740993 } }', { json: { '$.id': 9007199254740993n } }],
    ['- { api: POST /, form: { price: 1.50 } }', { form: { price: '1.50' } }],
    ['- api: GET /a#b # a comment\n  status: 200 #another', { api: 'GET /a#b', status: 200 }],
    ['- eval: |\n    a ? "#1" : {{uid}}\n    [1, 2]', { eval: 'a ? "#1" : {{uid}}\n[1, 2]' }],
    ['- api: post /carts 201', { api: 'POST /carts', status: 201 }],
    ['- { api: /carts, json: { total: 1 } }', { api: 'GET /carts', json: { '$.total': 1 } }],
    ['- reload', { reload: true }],
  ])('%s', (line, written) => expect(stepOf(line)).toMatchObject(written));

  test.each([
    ['- open: {{uid}}', '- open: "{{uid}}"'],
    ['- see: text "Issue #12"', `- see: 'text "Issue #12"'`],
    ['- missing: Order #12 is nowhere\n  anchor: main', '- missing: "Order #12 is nowhere"'],
    ['- press: #12', '- press: "#12"'],
    ['- click: button "Note: one"', `- click: 'button "Note: one"'`],
    ['- { click: button "Yes, delete" }', `- { click: 'button "Yes, delete"' }`],
    ['- { api: GET /a/{{uid}}, json: { $.b[0]: 1 } }', '- { api: "GET /a/{{uid}}", json: { "$.b[0]": 1 } }'],
    ['- { api: POST /, body: { title: Hello, world } }', '- { api: POST /, body: { title: "Hello, world" } }'],
    ['- { fill: label "To", with: @ann }', '- { fill: label "To", with: "@ann" }'],
    ['- { see: cell, text: { matches: "\\d+" } }', "- { see: cell, text: { matches: '\\d+' } }"],
    ['- fill: label "A", with: b', '- { fill: label "A", with: b }'],
  ])('%s is refused with the line as it should be', (line, proper) => {
    expect(refusalOf(() => load(fileWith(line))).split('\n')).toEqual([
      expect.stringMatching(/^a\.qa\.yaml:4 {2}/),
      `Write: ${proper}`,
    ]);
    expect(load(fileWith(line.replace(/.*/, () => proper)))).toHaveLength(1);
  });

  test('any data comes back from our own YAML, and from that of the library', () => {
    const pieces = fc.constantFrom(...'ab1 "\'#:,-[]{}\\\n\t@&*|é', ': ', ' #', '{{', '007', 'null', '\u0085', '😀');
    const text = fc.string({ unit: pieces, maxLength: 8 });
    const data = fc.dictionary(text, fc.oneof(text, fc.array(text), fc.integer(), fc.bigInt({ min: 10n ** 16n })), {
      minKeys: 1,
      noNullPrototype: true,
    });
    const comesBack = (value) => {
      expect(parseData(inlineYaml(value), 'data')).toEqual(value);
      expect(parseData(stringify(value, { defaultStringType: 'QUOTE_DOUBLE' }), 'data')).toEqual(value);
    };
    fc.assert(fc.property(data, comesBack), { seed: 1, numRuns: 400 });
    const isTyped = (value) => {
      const [scenario] = load(fileWith(`- { fill: label "A", with: ${JSON.stringify(literal(value))} }`));
      expect(load(scenariosYaml([scenario]))[0].steps[0].with).toBe(literal(value));
    };
    fc.assert(fc.property(text, isTyped), { seed: 2, numRuns: 200 });
  });
});

describe('a file is refused, with line, cause and remedy', () => {
  test.each([
    ['- clik: button', /:4 {2}unknown step "clik"\nDid you mean click\?/],
    ['- api: GET /\n  stauts: 200', /:5 {2}unknown key "stauts".*\nDid you mean status\?/],
    ['- { fill: label "A", value: b }', /unknown key "value".*\nDid you mean with\?/],
    ['- absent: dialog', /:4 {2}absent has no anchor\nAdd anchor/],
    ['- click: button\n  see: dialog', /:5 {2}click and see are two steps/],
    ['- wait: 2s', /unknown step "wait"\n.*see polls/],
    ['- click: Save', /text "Save", or a role such as button "Save"/],
    ['- click: buton "Save"', /Did you mean button\?/],
    ['- click: e12', /a ref, which works only on the live page/],
    ['- open: /{{uuid}}', /:4 {2}nothing defines the variable \{\{uuid\}\}\nDid you mean uid\?/],
    ['- open: /{{id}}\n- { api: GET /, save: { id: $.id } }', /:4 {2}\{\{id\}\} is used before line 5 saves it/],
    ['- open: /{{7*7}}', /is not a variable\n.*write \{\{\{\{/],
    ['- { open: /, as: nobody }', /nothing defines the actor "nobody"/],
    ['- do: nothing', /nothing defines the flow "nothing"/],
    ['- { see: cell, within: 5 }', /5ms or 5s/],
    ['- { see: cell, text: [] }', /checks nothing/],
    ['- { see: cell, text: { matches: "(" } }', /regular expression/],
    ['- { api: GET /, json: { $.a: { contain: b } } }', /Did you mean contains\?/],
    ['- { api: GET /, json: { "$[": 1 } }', /is not a JSONPath/],
    ['- { api: POST /, body: {}, form: {} }', /two bodies/],
    ['- { api: POST /, body: { a:1 } }', /a:1 has no value/],
    ['- api: GET /\n  status: 200\n  status: 404', /:6 {2}status is given twice/],
    ['- open: /\n   sends: GET /', /:[45] {2}this is not valid YAML/],
  ])('for %s', (steps, words) => expect(refusalOf(() => load(fileWith(steps)))).toMatch(words));

  test.each([
    ['', /has no scenarios/],
    ['scenarios: []', /has no scenarios/],
    ['- open: /', /:1 {2}these steps are in no scenario/],
    ['scenario:\n  - id: a', /:1 {2}unknown key "scenario".*\nDid you mean scenarios\?/],
    ['id: a\nsteps: [{ open: / }, { click: button }]', /:1 {2}the scenario a has no check/],
    ['id: a\ngiven: [{ url: / }]\nsteps: [{ eval: "1", save: a }]', /has no check/],
    ['- { id: a, steps: [{ url: / }] }\n- { id: a, steps: [{ url: / }] }', /:2 {2}duplicate id "a"/],
    ['id: a\nmatrix: { b: [] }\nsteps: [{ url: / }]', /:2 {2}b in the matrix has no values/],
    ['id: a\ntimezone: Mars/Base\nsteps: [{ url: / }]', /:2 {2}"Mars\/Base" is not a timezone/],
    ['id: a\nvars: { b: "{{c}}", c: "{{b}}" }\nsteps: [{ url: "/{{b}}" }]', /defined by itself/],
    ['flows: { a: [{ do: b }], b: [{ do: a }] }\nid: a\nsteps: [{ do: a }]', /a > b > a/],
  ])('for %j', (text, words) => expect(refusalOf(() => load(text))).toMatch(words));

  test('with every problem at once, and no echo of one', () => {
    const text = refusalOf(() =>
      load(fileWith('- open: {{uid}}\n- { api: GET /, sav: { a: $.a } }\n- open: /{{a}}\n- absent: dialog')),
    );
    expect(text.match(/(?<=yaml:)\d+/g)).toEqual(['4', '5', '7']);
  });

  test('past each limit', () => {
    const ten = '[0, 1, 2, 3, 4, 5, 6, 7, 8, 9]';
    const levels = (line) => Array.from({ length: 12 }, (_, n) => line(n + 1, n)).join('\n');
    expect(refusalOf(() => load('#'.repeat(2_000_001)))).toMatch(/more than 2000000 characters/);
    expect(refusalOf(() => load(`vars: ${'['.repeat(100_000)}`))).toMatch(/nested more than 64 deep/);
    expect(refusalOf(() => load(`${'- '.repeat(100_000)}a`))).toMatch(/nested more than 64 deep/);
    expect(refusalOf(() => load(`id: a\nmatrix: { a: ${ten}, b: ${ten}, c: ${ten}, d: [1, 2] }`))).toMatch(/2000 rows/);
    expect(refusalOf(() => load(`a0: &a0 x\n${levels((n, m) => `a${n}: &a${n} [${`*a${m}, `.repeat(9)}]`)}`))).toMatch(
      /aliases/,
    );
    const flows = `flows:\n  f0: [{ url: / }]\n${levels((n, m) => `  f${n}: [${`{ do: f${m} }, `.repeat(9)}]`)}`;
    expect(refusalOf(() => load(flows))).toMatch(/more than 5000 steps/);
  });

  test('and never with a crash, wherever it is cut or mistyped', () => {
    const typo = fc.constantFrom(...'{}[]:,"\'#-&*!|> \n', '', '{{', '__proto__', 'constructor');
    const loadsOrRefuses = (at, length, text) => {
      try {
        load(WHOLE.slice(0, at) + text + WHOLE.slice(at + length));
      } catch (error) {
        expect(error.code, error.stack).toBe('bad-scenario');
      }
    };
    fc.assert(fc.property(fc.nat(WHOLE.length), fc.nat(12), typo, loadsOrRefuses), { seed: 3, numRuns: 400 });
  });
});

describe('a live batch', () => {
  test('may hold refs and earlier variables, and slips that leave no doubt are mended', () => {
    const { steps } = parseBatch('- { goto: /a/{{cart}} }\n- { fill: e12, value: 007 }\n- click: button "Note: one"');
    expect(steps.map(writtenStep)).toEqual([
      { open: '/a/{{cart}}' },
      { fill: 'e12', with: '007' },
      { click: 'button "Note: one"' },
    ]);
  });

  test('is refused where a slip leaves doubt, and when it is empty', () => {
    expect(refusalOf(() => parseBatch('- { fill: e1, with: a, inert }'))).toMatch(/^stdin:1 /);
    expect(refusalOf(() => parseBatch('- press: a #12'))).toMatch(/^stdin:1 /);
    expect(refusalOf(() => parseBatch('\n'))).toMatch(/empty/);
  });

  test('hands its definitions on to later steps', () => {
    const { definitions } = parseBatch(
      'flows: { home: [{ open: / }, { see: title }] }\ntargets: { title: heading "Shop" }',
    );
    expect(parseStep({ do: 'home' }, { definitions }).map(writtenStep)).toEqual([
      { open: '/' },
      { see: 'heading "Shop"' },
    ]);
    expect(writtenStep(parseStep({ see: 'row', count: '3', text: undefined })[0])).toEqual({ see: 'row', count: 3 });
  });
});
