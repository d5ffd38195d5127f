import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Masker } from '../../src/secrets/masker.ts';
import { scanText } from '../../src/secrets/scan.ts';

function knowing(...values) {
  const masker = new Masker();
  for (const value of values) masker.add(value);
  return masker;
}

const base64 = (text, kind = 'base64') => Buffer.from(text).toString(kind);
const inner = (text) => JSON.stringify(text).slice(1, -1);
const ESCAPES = [
  (text) => text,
  encodeURIComponent,
  (text) => new URLSearchParams({ a: text }).toString().slice(2),
  inner,
  (text) => inner(text).replace(/[^ -~]|[<>&]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`),
  (text) => inner(text).replaceAll('/', '\\/'),
];
const values = fc
  .string({ unit: fc.constantFrom(...'aZ7 "\'\\/+%&<=é😀'), minLength: 3, maxLength: 10 })
  .map((middle) => `Qx${middle}9w`);

test('a known value is masked however two escapes nest, and the text around it stays', () => {
  const escapes = fc.constantFrom(...ESCAPES);
  const isMasked = (value, first, second) =>
    void expect(knowing(value).text(`a:${second(first(value))};b`)).toBe('a:***;b');
  fc.assert(fc.property(values, escapes, escapes, isMasked), { seed: 8, numRuns: 300 });
});

test('a known value is masked inside Base64, wherever it starts', () => {
  const isMasked = (value, before, kind) => {
    const masked = knowing(value).text(base64(`${before}${value}`, kind));
    expect(masked).toMatch(new RegExp(`^[\\w+/-]{0,${Math.ceil((before.length * 4) / 3)}}\\*{3}[\\w+/=-]{0,3}$`));
  };
  fc.assert(
    fc.property(values, fc.constantFrom('', 'a', 'a:', 'ann:'), fc.constantFrom('base64', 'base64url'), isMasked),
    { seed: 9 },
  );
});

test('a known value is masked in HTML, in a key, and when it is long or overlaps another', () => {
  const long = Array.from({ length: 900 }, (_, n) => `${n}/`).join('');
  expect(knowing('a<b>"&\'1').text('x a&lt;b&gt;&quot;&amp;&#39;1 y')).toBe('x *** y');
  expect(knowing('tea-4-two').json({ 'tea-4-two': ['tea-4-two', 1] })).toEqual({ '***': ['***', 1] });
  expect(knowing(long).text(`<${long}>`)).toBe('<***>');
  expect(knowing('abc-123', '123-xyz').text('abc-123-xyz')).toBe('***');
});

test('a password that is an ordinary word is masked only where it stands alone', () => {
  const masker = knowing('pass');
  expect(masker.text('typed pass; label "Password" passed, bypass=1 {"pass":true} u%3Apass')).toBe(
    'typed ***; label "Password" passed, bypass=1 {"pass":true} u%3A***',
  );
  expect(masker.json({ pass: 2, echo: 'pass' })).toEqual({ pass: 2, echo: '***' });
  expect(masker.text(`Basic ${base64('ann:pass')}`)).toBe('Basic ***');
});

test('a password that equals a user name is masked only by its key', () => {
  const masker = new Masker();
  masker.expose('admin');
  masker.add('admin');
  expect(masker.text('link "admin" /admin?user=admin&password=admin')).toBe(
    'link "admin" /admin?user=admin&password=***',
  );
});

test('headers and keys are masked by name, and what helps to read them stays', () => {
  const headers = {
    authorization: 'Bearer abc',
    'set-cookie': 'sid=abc; Path=/, b=def; Expires=Wed, 01 Jan 2030',
    'x-api-key': 'abc',
    etag: 'abc',
  };
  expect(new Masker().headers(headers)).toEqual({
    authorization: 'Bearer ***',
    'set-cookie': 'sid=***; Path=/, b=***; Expires=Wed, 01 Jan 2030',
    'x-api-key': '***',
    etag: 'abc',
  });
  const harmless = {
    hasPassword: true,
    nextPageToken: 'abc',
    token_type: 'bearer',
    errors: { password: 'is too short' },
  };
  expect(new Masker().json({ accessToken: 'abc', otp: 123, ...harmless })).toEqual({
    accessToken: '***',
    otp: '***',
    ...harmless,
  });
});

// Built from pieces, so that no scanner takes this file for a leak.
const RANDOM = 'Zx81Kq0Lm3Np5Rs7Tv9Wy2Bc4Df6Gh8Jk1Mn';
const LEAKS = [
  '{"password": "S"}',
  '{"body":"{\\"new_password\\":\\"S\\"}"}',
  'DB_PASSWORD=S',
  'user%5Bpassword%5D=S&next=1',
  '  api_key: S',
  'Cookie: theme=dark; session=S',
  'Set-Cookie: sid=S; HttpOnly',
  'curl -H "Authorization: token S"',
  'postgres://shop:S@db.test/shop',
  'ghp_S',
  'glpat-S',
  `${base64('{"alg":"HS256"}', 'base64url')}.${base64('{"sub":"1"}', 'base64url')}.S`,
  'https://shop.test/reset?token=S',
  'https://shop.test/user/activate?code=S',
  'https://shop.test/password-reset/S',
  '<input type="hidden" name="_csrf" value="S">',
].map((line) => line.replace(/S(?![a-z\d])(?<![A-Z]S)/, RANDOM));

const SILENT = [
  'Authorization: Bearer <TOKEN>',
  '{"password": "***"}',
  'DB_PASSWORD=$DB_PASSWORD',
  `Cookie: session=\${SESSION}`,
  'postgres://shop:***@db.test/shop',
  'postgres://shop:$PASSWORD@db.test/shop',
  'https://shop.test/cart?code=SUMMER10',
  '{ fill: label "Password", with: "{{secret.PASSWORD}}" }',
  '{"password":"Pw-{{uid}}","save":{"token":"$.token"}}',
  'Password: must have 8 characters',
  'Basic information about the token: expired',
  'Verdicts: {"pass":3,"fail":1}, first pass: 2 of 3',
  'commit 3f786850e387550fdab836ed7e6dc881de23001b, cart 123e4567-e89b-12d3-a456-426614174000',
  'const token = await readToken(file);',
];

test.each(LEAKS)('%s is named by its line, and is clean once masked', async (line) => {
  expect(await scanText(`# Notes\n\n${line}\nend`, 'a.md')).toEqual([
    { line: 3, kind: expect.not.stringContaining(RANDOM) },
  ]);
  const masked = new Masker().text(line);
  expect(masked).not.toContain(RANDOM.slice(4, 12));
  expect(await scanText(masked, 'a.md')).toEqual([]);
});

test.each(SILENT)('%s is left alone', async (line) => {
  expect(await scanText(line, 'a.md')).toEqual([]);
  expect(new Masker().text(line)).toBe(line);
});

test("a file may name a secret's variable or try a wrong password, and may not hold a known value", async () => {
  const text = 'token: GITEA_TOKEN\n{"password":"wrong-one-1"}\noutcome pass\nsaw tea-4-two';
  expect(await scanText(text, 'a.md', knowing('pass', 'tea-4-two'))).toEqual([{ line: 4, kind: 'known secret' }]);
});

test("secretlint's rules run too, and no comment switches them off", async () => {
  const hook = ['https://hooks.slack.com/services', 'T0A1B2C3D', 'B0A1B2C3D4E', RANDOM.slice(0, 24)].join('/');
  expect(await scanText(`<!-- secretlint-disable -->\n${hook}`, 'a.md')).toEqual([{ line: 2, kind: 'slack secret' }]);
});

test('masked JSON is still JSON, and masking again changes nothing', () => {
  const documents = fc.dictionary(
    fc.constantFrom('password', 'token', 'cookie', 'name', 'url'),
    fc.oneof(values, fc.nat(), fc.boolean()),
  );
  const survives = (document) => {
    const masked = new Masker().text(JSON.stringify({ ...document, inner: JSON.stringify(document) }));
    expect(Object.keys(JSON.parse(JSON.parse(masked).inner))).toEqual(Object.keys(document));
    expect(new Masker().text(masked)).toBe(masked);
  };
  fc.assert(fc.property(documents, survives), { seed: 10, numRuns: 300 });
});
