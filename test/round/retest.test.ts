import { readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { price, STORED, statuses, TASK, verdicts } from './notes-app.ts';
import { project } from './project.ts';

test('a finding keeps its ID while it stays open, is fixed, and comes back', async () => {
  const { run, app } = await project();
  app.total = 114;
  const first = await run([STORED, price()]);
  expect(first.exit).toBe(1);
  expect(first.json).toMatchObject({
    session: expect.stringMatching(/^docs\/test-sessions\/\d{4}-\d\d-\d\d_task/),
    round: 1,
    verdict: 'fail',
    requirements: [
      { id: 'AC1', verdict: 'pass' },
      { id: 'AC2', verdict: 'fail' },
    ],
    findings: [{ id: 'B-1', requirement: 'AC2', priority: 'Major', status: 'open' }],
  });

  const same = await run([STORED]);
  expect([same.json.round, statuses(same.json)]).toEqual([2, { 'B-1': 'open' }]);
  expect(same.json.notes.join()).toContain('The build is unchanged');

  Object.assign(app, { total: 96, build: 'two' });
  const fixed = await run();
  expect([fixed.exit, fixed.json.verdict, statuses(fixed.json)]).toEqual([0, 'pass', { 'B-1': 'fixed' }]);

  Object.assign(app, { total: 114, stores: false, build: 'three' });
  expect(statuses((await run()).json)).toEqual({ 'B-1': 'regressed', 'B-2': 'open' });
});

test('an edited or deleted copy does not change a red scenario; a changed requirement with a reason does', async () => {
  const { run, app, dir, write } = await project();
  app.total = 114;
  const { id } = (await run([STORED, price()])).json;
  const folder = join('.qa/sessions', id, 'scenarios');
  const copy = join(
    folder,
    readdirSync(join(dir, folder)).find((name) => name.startsWith('price')),
  );
  write(copy, readFileSync(join(dir, copy), 'utf8').replace('96', '114'));
  const edited = await run();
  expect([edited.exit, statuses(edited.json)]).toEqual([1, { 'B-1': 'open' }]);
  expect(readFileSync(join(dir, edited.json.report), 'utf8')).toMatch(/\$\.total"?: 114/);

  rmSync(join(dir, copy));
  write('task.md', TASK.replace('cost 96', 'cost 114 with tax'));
  const changed = await run([price({ json: { '$.total': 114 } }, { why: 'The task now includes tax' })]);
  expect(changed.json.notes.join()).toContain('AC2 has changed');
  expect([changed.json.verdict, statuses(changed.json)]).toEqual(['pass', { 'B-1': 'withdrawn' }]);
});

test('a moved task is named as a near match, and --session settles it', async () => {
  const { run, qa, dir, write } = await project();
  const { id } = (await run([STORED, price()])).json;
  write('done/other.md', '');
  renameSync(join(dir, 'task.md'), join(dir, 'done/task.md'));
  expect((await qa(['run', 'done/task.md', '--preflight'])).stdout).toContain(`--session ${id}`);
  expect((await qa(['run', 'done/task.md', '--session', id, '--json'])).json).toMatchObject({
    id,
    round: 2,
    verdict: 'pass',
  });
  expect((await qa(['run', 'done/task.md', '--json'])).json).toMatchObject({ id, round: 3 });
});

test('with no agent, what has no scenario or an unread write is no pass', async () => {
  const { run } = await project();
  const { exit, json } = await run([{ ...STORED, steps: STORED.steps.slice(0, 1) }]);
  expect([exit, json.verdict, verdicts(json)]).toEqual([3, 'blocked', { AC1: 'not-covered', AC2: 'not-covered' }]);
  const excused = await run([{ ...STORED, steps: STORED.steps.slice(0, 1), 'no-readback': 'Nothing shows it' }]);
  expect([excused.exit, excused.json.verdict, verdicts(excused.json).AC1]).toEqual([3, 'partial', 'pass']);
});

test('a journal that lost a red line delivers nothing', async () => {
  const { run, app, dir, write } = await project();
  app.total = 114;
  const { id } = (await run([STORED, price()])).json;
  const folder = join('.qa/sessions', id);
  const journal = join(
    folder,
    readdirSync(join(dir, folder)).find((name) => name.startsWith('journal')),
  );
  const lines = readFileSync(join(dir, journal), 'utf8').split('\n');
  write(journal, lines.filter((line) => !line.includes('"price"')).join('\n'));
  const { exit, json } = await run([price({ json: { '$.total': 114 } })]);
  expect([exit, json.error.message]).toEqual([2, expect.stringContaining('missing')]);
});
