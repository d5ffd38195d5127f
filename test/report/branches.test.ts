import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { notesProject, price, STORED, TASK } from '../round/notes-app.ts';
import { exec, workspace } from '../support/cli.ts';
import { filesOf } from '../support/files.ts';
import { journalOf, smallSession, taskOf } from '../support/journal.ts';

const VIEWS = 'docs/test-sessions';

/** Commits what there is, does each piece of work on a branch of its own, and merges the two. */
async function merged({ dir, env }, left, right) {
  const settings = ['-c', 'user.name=test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false'];
  const git = (...args) => exec('git', [...settings, ...args], { cwd: dir, env });
  const commit = async () => {
    await git('add', '-A');
    expect((await git('commit', '--allow-empty', '-m', 'work')).exit).toBe(0);
  };
  await git('init', '-b', 'base');
  await commit();
  for (const [name, work] of Object.entries({ left, right })) {
    await git('checkout', '-b', name, 'base');
    await work();
    await commit();
  }
  return git('merge', '--no-edit', 'left');
}

async function restored({ dir, qa }) {
  expect((await qa(['check'])).exit).toBe(1);
  const { folders, notices } = (await qa(['render', '--json'])).json;
  expect(notices).toEqual([]);
  expect(await qa(['check'])).toMatchObject({ exit: 0 });
  const files = filesOf(join(dir, VIEWS));
  expect(Object.values(files).join('\n')).not.toMatch(/^(<{7}|={7}|>{7})/m);
  expect(readdirSync(join(dir, VIEWS)).filter((name) => /^\d/.test(name))).toHaveLength(folders.length);
  expect(files['README.md'].match(/99-report.md/g)).toHaveLength(folders.length);
  return folders.map((folder) => readFileSync(join(dir, folder, '99-report.md'), 'utf8'));
}

async function brokenNotes() {
  const project = await notesProject({ files: { 'other.md': TASK.replace('# Notes', '# Pens') } });
  onTestFinished(project.close);
  Object.assign(project.app, { total: 114, stores: false });
  project.write('price.qa.yaml', JSON.stringify({ scenarios: [price()] }));
  project.write('stored.qa.yaml', JSON.stringify({ scenarios: [STORED] }));
  return { ...project, round: (task, file) => () => project.qa(['run', task, '--agent', 'none', '--scenarios', file]) };
}

test('branches that tested different tasks merge, and the later of two findings B-1 gets a new ID', async () => {
  const project = await brokenNotes();
  const merge = await merged(
    project,
    project.round('task.md', 'price.qa.yaml'),
    project.round('other.md', 'price.qa.yaml'),
  );
  expect(merge.exit, merge.text).toBe(0);
  const [pens, notes] = await restored(project);
  expect(notes).toMatch(/\*\*B-1 · Major\*\* Worded/);
  expect(pens).toMatch(/\*\*B-2 · Major\*\* Formerly B-1/);
});

test('branches that each ran a round of the same task merge into one session with both rounds and findings', async () => {
  const project = await brokenNotes();
  const merge = await merged(
    project,
    project.round('task.md', 'price.qa.yaml'),
    project.round('task.md', 'stored.qa.yaml'),
  );
  expect(merge.text).not.toMatch(/CONFLICT.*\.qa\//);
  const [report] = await restored(project);
  expect(report).toMatch(/\| 2 \|.*\n\| 1 \|/);
  expect(report).toMatch(/B-1 · Major.*AC2.*\n.*B-2 · Major\*\* Formerly B-1.*AC1/);
  Object.assign(project.app, { total: 96, stores: true, build: 'two' });
  expect((await project.run()).json).toMatchObject({
    round: 3,
    verdict: 'pass',
    findings: [{ status: 'fixed' }, { status: 'fixed' }],
  });
});

test('branches that moved one folder to different dates conflict in the views alone, and one command mends them', async () => {
  const project = workspace();
  onTestFinished(project.close);
  const task = taskOf('Coupons');
  smallSession(project.dir, task);
  const [folder] = (await project.qa(['render', '--json'])).json.folders;
  project.write(`${folder}/notes.md`, 'mine');
  const retest = (date) => async () => {
    const journal = journalOf(project.dir, task);
    journal.open(date);
    journal.run('once', 'FR-1');
    journal.add('delivered');
    await project.qa(['render']);
  };
  const merge = await merged(project, retest('2020-03-05'), retest('2020-03-06'));
  expect(merge.text).not.toMatch(/CONFLICT.*\.qa\//);
  const [report] = await restored(project);
  expect(report).toMatch(/\| 3 \| 2020-03-06.*\n\| 2 \| 2020-03-05.*fixed: B-1/);
  expect(filesOf(join(project.dir, VIEWS))['2020-03-06_coupons/notes.md']).toBe('mine');
});
