import { execFileSync } from 'node:child_process';
import { appendFileSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { workspace } from '../support/cli.ts';
import { filesOf } from '../support/files.ts';
import { smallSession, taskOf } from '../support/journal.ts';

const VIEWS = 'docs/test-sessions';
const FOLDER = `${VIEWS}/2020-03-04_shop-7-coupons`;

function project(files = {}) {
  const made = workspace(files, { name: 'мой (проект) [1]' });
  onTestFinished(made.close);
  const read = (file) => readFileSync(join(made.dir, file), 'utf8');
  return { ...made, read, render: async () => (await made.qa(['render', '--json'])).json };
}

test('any title gives a folder name that every system takes, and tasks with one name get a folder each', async () => {
  const { dir, qa, render } = project();
  const titles = ['CON', 'a:b?', 'a/b', '../..', 'Купоны (скидка) [10%]', 'word '.repeat(80)];
  for (const [at, title] of titles.entries()) smallSession(dir, taskOf(title), '2020-03-04', `B-${at + 1}`);
  const { folders } = await render();
  expect(
    folders.map((folder) => folder.replace(`${VIEWS}/2020-03-04_`, '').replace(/-[\da-f]{10}$/, '-ID')).sort(),
  ).toEqual(['a-b', 'a-b-ID', 'con', 'task', Array(10).fill('word').join('-'), 'купоны-скидка-10']);
  expect((await render()).folders).toEqual(folders);
  expect((await qa(['check'])).text).toMatch(/^Checked 6 sessions .* no problems/);
});

test('a hand edit is kept aside once; other line ends are no edit, and notes of your own stay', async () => {
  const { dir, read, write, render } = project();
  smallSession(dir);
  await render();
  const [report, plan] = [read(`${FOLDER}/99-report.md`), read(`${FOLDER}/1-plan.md`)];
  write(`${FOLDER}/99-report.md`, report.replace('Verdict: fail', 'Verdict: pass'));
  write(`${FOLDER}/1-plan.md`, plan.replaceAll('\n', '\r\n'));
  write(`${FOLDER}/5-notes.md`, 'mine');
  const { notices } = await render();
  expect(notices).toHaveLength(1);
  expect(read(/kept as (.*)\.$/.exec(notices[0])[1])).toContain('Verdict: pass');
  expect([read(`${FOLDER}/99-report.md`), read(`${FOLDER}/5-notes.md`)]).toEqual([report, 'mine']);
  expect((await render()).notices).toEqual([]);
});

test('the registry keeps rows and text that others wrote, and has one row for a session', async () => {
  const old =
    '# Ours\n\n| A | B | C | D | E |\n|---|---|---|---|---|\n| OLD-1 | 2019-01-01 (R1) | ok | — | `x/` |\n\nThe end.\n';
  const { dir, read, write, render } = project({ [`${VIEWS}/README.md`]: old });
  const journal = smallSession(dir);
  await render();
  write(`${VIEWS}/README.md`, read(`${VIEWS}/README.md`).replace('**fail**', 'ask Bo'));
  journal.open('2020-03-04');
  expect((await render()).notices).toEqual([expect.stringContaining('README.md was changed by hand')]);
  const lines = read(`${VIEWS}/README.md`).split('\n');
  expect(lines.splice(4, 1)[0]).toMatch(/^\| shop-7: Coupons \| 2020-03-04 \(R2\) \| not finished/);
  expect(lines.join('\n')).toBe(old);
});

test('a retest brings the folder out of the archive to its own date, with every link and hand-made file', async () => {
  const { dir, qa, read, write, render } = project({ 'tests/a.spec.ts': `// ${FOLDER}/99-report.md\n` });
  const journal = smallSession(dir);
  await render();
  write(`${FOLDER}/notes.md`, '[test](../../../tests/a.spec.ts)');
  await qa(['sweep']);
  const swept = filesOf(dir);
  expect(read('tests/a.spec.ts')).toContain(`${VIEWS}/2020-03/2020-03-04_shop-7-coupons/`);
  expect((await qa(['check'])).text).toMatch(/^Checked .* no problems/);
  expect((await render()).notices).toEqual([]);
  expect(filesOf(dir)).toEqual(swept);

  journal.open('2020-05-06');
  const moved = `${VIEWS}/2020-05-06_shop-7-coupons`;
  expect(await render()).toMatchObject({ folders: [moved], notices: [] });
  expect(readdirSync(join(dir, VIEWS, '2020-03'))).toEqual([]);
  expect([read('tests/a.spec.ts'), read(`${moved}/notes.md`)]).toEqual([
    `// ${moved}/99-report.md\n`,
    '[test](../../../tests/a.spec.ts)',
  ]);
  expect((await qa(['check'])).text).toMatch(/^Checked .* no problems/);
});

test.for([
  ['tracks the folders', ''],
  ['ignores the folders', 'docs/\n'],
])('where git %s, a retest mends the links in your own files in other folders', async ([, ignored]) => {
  const link = (folder) => `[report](../${folder}_shop-7-coupons/99-report.md)`;
  const notes = ['notes.md', '2020-01-05-meeting.md'].map((name) => `${VIEWS}/2020-01-02_other/${name}`);
  const { dir, read, render } = project({
    '.gitignore': ignored,
    ...Object.fromEntries(notes.map((file) => [file, link('2020-03-04')])),
  });
  execFileSync('git', ['init', '-q'], { cwd: dir });
  const journal = smallSession(dir);
  await render();
  journal.open('2020-05-06');
  await render();
  expect(notes.map(read)).toEqual([link('2020-05-06'), link('2020-05-06')]);
});

test('a clone without evidence renders the same files, and a torn last line changes nothing', async () => {
  const { dir, qa, render } = project();
  const { session } = smallSession(dir);
  await render();
  const before = filesOf(join(dir, VIEWS));
  rmSync(session.evidence, { recursive: true });
  rmSync(join(dir, FOLDER, '99-report.md'));
  appendFileSync(
    join(
      session.folder,
      readdirSync(session.folder).find((name) => name.endsWith('.jsonl')),
    ),
    '{"v":1,"ty',
  );
  await render();
  expect(filesOf(join(dir, VIEWS))).toEqual(before);
  expect(await qa(['check'])).toMatchObject({ exit: 0, stdout: expect.stringContaining('note: 1 file of evidence') });
});
