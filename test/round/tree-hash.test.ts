import { execFileSync } from 'node:child_process';
import { lutimesSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { treeHash } from '../../src/pipeline/open/tree-hash.ts';
import { parseProfile } from '../../src/profile/parse.ts';
import { workspace } from '../support/cli.ts';

const touch = (path) => lutimesSync(path, 1000, 1000);

test.for([
  ['a text edit', true, ({ write }) => write('app/a 1.js', 'two\n')],
  ['a binary edit', true, ({ write }) => write('app/logo.bin', '\0two')],
  ['a deleted empty file', true, ({ root }) => rmSync(join(root, 'empty.js'))],
  ['a new file', true, ({ write }) => write('app/b.js', '')],
  ['a touched file and link', false, ({ root }) => ['a 1.js', 'link'].map((name) => touch(join(root, name)))],
  ['an edit of a report', false, ({ write }) => write('app/docs/test-sessions/README.md', 'two\n')],
  ['an edit outside the project', false, ({ write }) => write('other.js', 'two\n')],
])('after %s, whether the code counts as changed is %s, committed or not', async ([, differs, change]) => {
  const space = workspace({
    'app/a 1.js': 'one\n',
    'app/logo.bin': '\0one',
    'app/empty.js': '',
    'app/docs/test-sessions/README.md': 'one\n',
    'other.js': 'one\n',
  });
  onTestFinished(space.close);
  const root = join(space.dir, 'app');
  symlinkSync('a 1.js', join(root, 'link'));
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=QA', '-c', 'user.email=qa@example.com', ...args], { cwd: space.dir });
  const commit = () => [git('add', '-A'), git('commit', '-q', '--allow-empty', '-m', 'Work')];
  const hash = () => treeHash({ root, profile: parseProfile('', 'profile.yaml').profile }, process.env);
  git('init', '-q');
  commit();
  const before = await hash();
  expect(before).toMatch(/^[\da-f]{10}$/);

  change({ ...space, root });
  const after = await hash();
  expect(after !== before).toBe(differs);
  commit();
  expect(await hash()).toBe(after);
});
