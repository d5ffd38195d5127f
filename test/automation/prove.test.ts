import { afterAll, expect, onTestFinished, test } from 'vitest';
import { workspace } from '../support/cli.ts';
import { SHOP_ENV, startShop } from '../support/shop.ts';

const PRELUDE = `import assert from 'node:assert/strict';
const name = crypto.randomUUID();
const headers = { authorization: 'Basic ' + btoa('buyer:' + process.env.SHOP_PASSWORD), 'content-type': 'application/json' };
const call = (method, path, body) => fetch(process.env.BASE_URL + path, { method, headers, body: JSON.stringify(body) });
const json = async (...args) => (await call(...args)).json();
const cart = await json('POST', '/api/carts', { name, items: [{ sku: 'kettle' }] });
const path = '/api/carts/' + cart.id;
`;

const { qa, write, close } = workspace({}, { env: SHOP_ENV });
const shop = await startShop('fixed');
afterAll(() => Promise.all([shop.close(), close()]));

function prove(subject, body) {
  write('test.mjs', `${PRELUDE}${body}`);
  return qa(['prove', '--json', '--base-url', shop.url, ...subject, '--', 'node', 'test.mjs']);
}

const APPLY = "await call('POST', path + '/coupon', { code: 'TEN' })";
const COUPON = 'POST /api/carts/*/coupon';

test.each([
  ['reads a write back', COUPON, `${APPLY}; assert.equal((await json('GET', path)).total, 50)`, 'dropped-write'],
  [
    'reads a new record back',
    'POST /api/carts',
    "assert.equal((await call('GET', path)).status, 200)",
    'dropped-write',
  ],
  ['checks a refusal', `${COUPON} 409`, `${APPLY}; assert.equal((${APPLY}).status, 409)`, 'accepted-refusal'],
  [
    'finds its record in a list',
    'GET /api/carts',
    "assert((await json('GET', '/api/carts')).some((one) => one.name === name))",
    'changed-read',
  ],
  [
    'finds its record on a page',
    'GET /carts',
    "assert((await (await call('GET', '/carts')).text()).includes(name))",
    'changed-read',
  ],
])('a test that %s is proven', async (_name, on, body, kind) => {
  const { exit, json } = await prove(['--on', on], body);
  expect(json).toMatchObject({ status: 'proven', breaks: [{ kind, result: 'caught' }] });
  expect(exit).toBe(0);
});

test.each([
  ['checks only a status', COUPON, `assert.equal((${APPLY}).status, 200)`],
  ['checks only the echo of its fresh data', 'POST /api/carts', 'assert.equal(cart.name, name)'],
  ['fails only in its cleanup', 'POST /api/carts', "assert.equal((await call('DELETE', path)).status, 204)"],
  ['checks only the status of a read', 'GET /api/me', "assert.equal((await call('GET', '/api/me')).status, 200)"],
])('a test that %s is not', async (_name, on, body) => {
  const { exit, json } = await prove(['--on', on], body);
  expect(json.status).toBe('weak');
  expect([...new Set(json.breaks.map(({ result }) => result))]).toEqual(['missed']);
  expect(exit).toBe(1);
});

test.each([
  ['fails clean', 'assert.fail("no")', /fails with nothing broken/],
  ['never makes the request', '', /made no request like POST \/api\/carts\/\*\/coupon. It made: POST \/api\/carts/],
  [
    'passes only once',
    `${APPLY}; assert.equal((await call('POST', '/api/carts', { name: 'once' })).status, 201)`,
    /does not pass twice/,
  ],
])('with a test that %s nothing is proven', async (_name, body, reason) => {
  const { exit, json } = await prove(['--on', COUPON], body);
  expect(json).toMatchObject({ status: 'not-proven', reason: expect.stringMatching(reason) });
  expect(exit).toBe(3);
});

test('a long failure in a JUnit report is masked before it is cut', async () => {
  const message = `${'. '.repeat(294)}${SHOP_ENV.SHOP_PASSWORD} ${'. '.repeat(20)}`;
  const { qa, close } = workspace({
    '.qa/profile.yaml': 'secrets: .qa/secrets.env\n',
    '.qa/secrets.env': `SHOP_PASSWORD=${SHOP_ENV.SHOP_PASSWORD}\n`,
    'report.xml': `<testsuite><testcase name="pays"><failure message="${message}"/></testcase></testsuite>`,
  });
  onTestFinished(close);
  const copy = ['node', '-e', 'fs.copyFileSync("report.xml", process.argv[1])', '{junit}'];
  const { json } = await qa(['prove', '--json', '--base-url', shop.url, '--on', COUPON, '--', ...copy]);
  expect(json.reason).toMatch(/pays: [. ]+\*\*\*[. ]+…$/);
});

test('with a scenario, its last write is broken and its set-up is not', async () => {
  write(
    'add.qa.yaml',
    `actors: { buyer: { basic: [buyer, "{{secret.SHOP_PASSWORD}}"] } }
scenarios:
  - id: add
    as: buyer
    given:
      - { api: POST /api/carts, body: { name: "qa-{{uid}}" }, save: { cart: $.id } }
      - { api: "POST /api/carts/{{cart}}/items", body: { sku: cup } }
    steps:
      - { api: "POST /api/carts/{{cart}}/items", body: { sku: teapot } }
      - { api: "GET /api/carts/{{cart}}", json: { "$.items[*].sku": { contains: teapot } } }
`,
  );
  const expecting = (sku) => `for (const sku of ['cup', 'teapot']) await call('POST', path + '/items', { sku });
    assert((await json('GET', path)).items.some((item) => item.sku === '${sku}'))`;
  expect((await prove(['--scenario', 'add.qa.yaml'], expecting('teapot'))).exit).toBe(0);
  expect((await prove(['--scenario', 'add.qa.yaml'], expecting('cup'))).exit).toBe(1);
});
