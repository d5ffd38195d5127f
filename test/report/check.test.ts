import { cpSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { checkSecrets } from '../../src/report/check/secrets.ts';
import { workspace } from '../support/cli.ts';
import { smallSession } from '../support/journal.ts';

const FOLDER = 'docs/test-sessions/2020-03-04_shop-7-coupons';
const REPORT = `${FOLDER}/99-report.md`;
let clean;
let truth;

beforeAll(async () => {
  clean = workspace();
  truth = relative(clean.dir, smallSession(clean.dir).session.folder);
  await clean.qa(['render']);
});
afterAll(() => clean.close());

function copy() {
  const made = workspace();
  onTestFinished(made.close);
  cpSync(clean.dir, made.dir, { recursive: true });
  const first = (folder, ending) =>
    join(
      folder,
      readdirSync(join(made.dir, folder)).find((name) => name.endsWith(ending)),
    );
  const edit = (file, from, to) => made.write(file, readFileSync(join(made.dir, file), 'utf8').replace(from, to));
  return { ...made, first, edit, remove: (path) => rmSync(join(made.dir, path), { recursive: true }) };
}

test('an untouched session is clean, however it is named and from wherever', async () => {
  for (const [args, cwd] of [
    [[], clean.dir],
    [[REPORT, truth], clean.dir],
    [[join(clean.dir, FOLDER)], join(clean.dir, '..')],
  ]) {
    expect(await clean.qa(['check', ...args], { cwd })).toMatchObject({
      exit: 0,
      stdout: expect.stringMatching(/^Checked 1 session/),
    });
  }
});

test.for([
  [
    'an edited verdict',
    ({ edit }) => edit(REPORT, 'Verdict: fail', 'Verdict: pass'),
    /99-report.md:3 .*disagrees with its journal/,
  ],
  ['a replaced report', ({ write }) => write(REPORT, 'All is well.'), /99-report.md:1 .*disagrees with its journal/],
  ['a missing report', ({ remove }) => remove(REPORT), /99-report.md {2}is missing/],
  [
    'an edited journal',
    ({ edit, first }) => edit(first(truth, '.jsonl'), 'Title of', 'Name of'),
    /99-report.md .*has changed since/,
  ],
  ['a lost journal line', ({ edit, first }) => edit(first(truth, '.jsonl'), /\n.*/, ''), /jsonl:2 .*are missing/],
  ['a lost journal', ({ remove }) => remove(truth), /has no journal/],
  ['changed evidence', ({ write }) => write(`${truth}/evidence/90.png`, 'x'), /evidence\/90.png {2}fails its hash/],
  [
    'a changed screenshot',
    ({ write, first }) => write(first(`${FOLDER}/screenshots`, '.png'), 'x'),
    /B-1-\w+.png {2}fails its hash/,
  ],
  ['a dead link', ({ write }) => write(`${FOLDER}/notes.md`, 'a\n[b](gone.md)'), /notes.md:2 {2}links to gone.md/],
  [
    'an edited registry row',
    ({ edit }) => edit('docs/test-sessions/README.md', '**fail**', 'pass'),
    /README.md:7 .*disagrees/,
  ],
])('%s is a problem', async ([, spoil, message]) => {
  const project = copy();
  spoil(project);
  expect(await project.qa(['check', FOLDER])).toMatchObject({ exit: 1, stdout: expect.stringMatching(message) });
});

test('each line with a secret is named without its value, and stand-ins stay silent', async () => {
  const leaks = [
    '{"password": "k8Zq2mVx1p"}',
    'DB_PASSWORD=k8Zq2mVx1p',
    'Cookie: session=k8Zq2mVx1pR7tY4wN0aB',
    'postgres://shop:k8Zq2mVx1p@db.test/shop',
    `ghp_${'k8Zq2mVx1p'.repeat(4).slice(0, 36)}`,
    `${btoa('{"alg":"HS256"}')}.${btoa('{"sub":"12345"}')}.k8Zq2mVx1pR7tY4wN0aB`,
    'https://shop.test/reset?token=k8Zq2mVx1pR7tY4wN0aB',
  ];
  const silent = [
    'Authorization: Bearer <TOKEN>',
    '{"password": "***"}',
    'DB_PASSWORD=$VAR',
    'https://shop.test/cart?code=TEN',
  ];
  const { qa, write } = copy();
  write(`${FOLDER}/notes.md`, [...leaks, ...silent].join('\n'));
  write('wide.txt', Buffer.from(`\ufeffa\r\n${leaks[1]}`, 'utf16le'));
  const checked = await qa(['check', FOLDER, 'wide.txt', '--json']);
  expect(checked.exit).toBe(1);
  expect(checked.json.problems.map(({ line }) => line)).toEqual([1, 2, 3, 4, 5, 6, 7, 2]);
  expect(checked.text).not.toContain('k8Zq2mVx1p');
});

test('a folder named env is checked, and the secrets file is not', async () => {
  const { qa, write } = copy();
  write('env/stage.env', 'DB_PASSWORD=k8Zq2mVx1p');
  expect((await qa(['check', '.', '--json'])).json.problems).toMatchObject([{ file: 'env/stage.env', line: 1 }]);
  write('.qa/profile.yaml', 'secrets: env/stage.env\n');
  expect((await qa(['check', '.', '--json'])).json.problems).toEqual([]);
});

test("the profile's own path of the secrets file is no secret, and the same line elsewhere is one", async () => {
  const { qa, write } = copy();
  for (const file of ['.qa/profile.yaml', 'other.yaml']) write(file, 'secrets: keys/stage7\n');
  expect((await qa(['check', '.', '--json'])).json.problems).toMatchObject([{ file: 'other.yaml', line: 1 }]);
});

test('a mistyped path, and a check with nothing to read, are exit 2', async () => {
  expect(await clean.qa(['check', FOLDER, 'docs/tset'])).toMatchObject({
    exit: 2,
    stderr: expect.stringContaining('docs/tset'),
  });
  expect((await clean.qa(['check', `${FOLDER}/screenshots`])).exit).toBe(2);
});

test('a scan leaves no profiling marks behind, which would slow each later one', async () => {
  const before = performance.getEntriesByType('mark').length;
  expect(await checkSecrets('a.md', 'nothing here')).toEqual([]);
  expect(performance.getEntriesByType('mark')).toHaveLength(before);
});
