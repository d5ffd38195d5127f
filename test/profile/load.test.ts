import { readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { editProfile } from '../../src/profile/edit.ts';
import { chooseEnvironment } from '../../src/profile/environment.ts';
import { loadProject } from '../../src/profile/load.ts';
import { Masker } from '../../src/secrets/masker.ts';
import { workspace } from '../support/cli.ts';
import { refusalOf } from '../support/refusal.ts';

const PROFILE = `# The shop
contract: 1
environments:
  local: { url: "http://127.0.0.1:3000", start: npm run dev, build: GET /version } # on this machine
  staging: { url: "https://staging.example.com", origins: ["https://api.example.com"], writes: deny }
prefer: staging
tracker: none # not yet
secrets: .qa/secrets.env
actors:
  ann: { basic: [ann, 007] }
`;

function folder(files) {
  const { dir } = workspace(files, { name: 'проект [1] (a)' });
  onTestFinished(() => rmSync(dirname(dir), { recursive: true }));
  return dir;
}
const load = (files, env = {}, masker = new Masker()) => loadProject({ cwd: folder(files), env, masker });
const withProfile = (text) => load({ '.qa/profile.yaml': text });
const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');

test('with no profile, each capability has its default', () => {
  const profile = { environments: 'none', tracker: 'none', cases: 'inline', browser: 'auto', secrets: 'env' };
  expect(load({})).toMatchObject({ hasProfile: false, profile, notices: [] });
});

test('a profile reads the same with a BOM, CRLF, UTF-16, another letter case or another ending', () => {
  const { profile, definitions } = withProfile(PROFILE);
  expect([profile.environments.staging.writes, definitions.actors.ann.basic]).toEqual(['deny', ['ann', '007']]);
  const shouted = PROFILE.replace(/environments|url|writes|deny|none/g, (word) => word.toUpperCase());
  for (const text of [`\ufeff${PROFILE.replaceAll('\n', '\r\n')}`, utf16(PROFILE), shouted]) {
    expect(withProfile(text).profile).toEqual(profile);
  }
  expect(load({ '.qa/Profile.yml': PROFILE }).profile).toEqual(profile);
});

test.each([
  ['enviroments: none', /:1 {2}unknown key "enviroments".*\nDid you mean environments\?/],
  [
    'environments:\n  local:\n    url: http://a.test\n    write: deny',
    /:4 {2}unknown key "write" in environments.local\nDid you mean writes\?/,
  ],
  ['environments:\n  local: { start: x }', /:2 {2}environments.local.url is missing/],
  ['environments:\n  local: { url: "localhost:3000" }', /:2 {2}.*\nWrite an address such as/],
  ['\ncases: some', /:2 {2}cases cannot be "some"\nGive upfront or inline or none/],
  ['tracker:\n  kind: trello', /:2 {2}tracker.kind cannot be "trello"\nGive github or/],
  ['prefer: lokal\nenvironments: { local: { url: "http://a.test" } }', /:1 .*\nDid you mean local\?/],
  ['actors:\n  ann:\n    login: [{ clik: button }]', /:3 {2}unknown step/],
  ['contract: 2\nnovelty: true', /:1 {2}the profile is on contract 2.*\nUpdate Proofmark.$/],
])('%j is refused by its line', (text, words) => expect(refusalOf(() => withProfile(text))).toMatch(words));

test('a token in the place of its name is refused, and not repeated', () => {
  const text = refusalOf(() => withProfile('tracker: { kind: github, project: a/b, token: abc-123-def }'));
  expect(text).toContain('tracker.token');
  expect(text).not.toContain('abc-123-def');
});

test('a profile on an older contract works, and says what is new', () => {
  expect(withProfile('contract: 0').notices).toEqual([expect.stringContaining('New in contract 1')]);
});

test('the environment is the named one, else the preferred one; a base URL keeps the rules of its origin', () => {
  const choose = (flags) => chooseEnvironment(withProfile(PROFILE), flags);
  expect([choose({}).name, choose({ environment: 'local' }).start]).toEqual(['staging', 'npm run dev']);
  expect(choose({ baseUrl: 'https://staging.example.com/shop' })).toMatchObject({
    url: 'https://staging.example.com/shop',
    writes: 'deny',
  });
  expect(choose({ baseUrl: 'http://127.0.0.1:4000' })).toEqual({
    url: 'http://127.0.0.1:4000',
    origins: [],
    writes: 'allow',
  });
  expect(refusalOf(() => choose({ baseUrl: 'localhost:4000' }))).toContain('http://localhost:4000');
  expect(refusalOf(() => choose({ environment: 'stagign' }))).toContain('Did you mean staging?');
  expect(refusalOf(() => chooseEnvironment(load({}), {}))).toContain('qa init');
});

test('secrets come from the environment first and then from the file, and become known to the masker', () => {
  const masker = new Masker();
  const file = utf16('# Logins\r\n\r\nexport A = \'one #1\'\r\nb=two-2 # note\r\nC=file-3\r\nD=\r\nE="x\r\ny"\r\n');
  const { secrets } = load({ '.qa/profile.yaml': PROFILE, '.qa/secrets.env': file }, { C: 'env-3' }, masker);
  expect(['A', 'B', 'C', 'D', 'E', 'toString'].map(secrets.get)).toEqual([
    'one #1',
    'two-2',
    'env-3',
    undefined,
    'x\ny',
    undefined,
  ]);
  expect(masker.text('two-2 env-3')).toBe('*** ***');
  expect(load({ '.qa/profile.yaml': 'secrets: None' }, { A: 'set' }).secrets.get('A')).toBeUndefined();
});

test.each(['A=tea#4two', 'A="tea4two', 'A tea4two'])('the secrets line %s is refused, and not repeated', (line) => {
  const text = refusalOf(() => load({ '.qa/profile.yaml': PROFILE, '.qa/secrets.env': `B=1\n${line}` }));
  expect(text).toMatch(/^\.qa\/secrets\.env:2 /);
  expect(text).not.toContain('tea');
});

test('an edit keeps comments and the other values, and one that is invalid changes nothing', () => {
  const root = folder({ '.qa/profile.yaml': PROFILE });
  const read = () => readFileSync(join(root, '.qa/profile.yaml'), 'utf8');
  expect(refusalOf(() => editProfile(root, [{ path: ['cases'], value: 'some' }]))).toContain('cases cannot be');
  expect(read()).toBe(PROFILE);
  editProfile(root, [
    { path: ['tracker', 'kind'], value: 'github' },
    { path: ['tracker', 'project'], value: 'team/shop' },
    { path: ['environments', 'local', 'start'], value: 'make run' },
    { path: ['prefer'] },
  ]);
  for (const kept of ['# The shop', '# on this machine', '# not yet', '007']) expect(read()).toContain(kept);
  const { profile } = loadProject({ cwd: root, env: {}, masker: new Masker() });
  expect([profile.tracker.project, profile.environments.local.start, profile.prefer]).toEqual([
    'team/shop',
    'make run',
    undefined,
  ]);
});
