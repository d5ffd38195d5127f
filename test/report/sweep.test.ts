import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ARCHIVE, OLD_SESSIONS, SWEPT } from '../support/archive.ts';
import { exec, workspace } from '../support/cli.ts';
import { filesOf } from '../support/files.ts';

function project(files = OLD_SESSIONS) {
  const made = workspace(files, { name: 'проект (a) [b]' });
  onTestFinished(made.close);
  return made;
}

test.for(['a git repository', 'a plain folder'])(
  'a sweep in %s moves closed months and mends each link',
  async (kind) => {
    const { dir, qa } = project();
    if (kind.includes('git')) await exec('git', ['init', '-q'], { cwd: dir });
    const swept = await qa(['sweep', '--json']);
    expect(swept.json.moves).toHaveLength(2);
    expect(filesOf(dir)).toEqual(SWEPT);
    expect((await qa(['sweep'])).stdout).toMatch(/^Nothing to move/);
  },
);

test('a dry run names the moves and changes nothing', async () => {
  const { dir, qa } = project();
  expect((await qa(['sweep', '--dry-run'])).stdout).toContain('Would move 2 folders.');
  expect(filesOf(dir)).toEqual(OLD_SESSIONS);
});

test('a folder that is in the archive already is joined, and both versions of a file stay', async () => {
  const { dir, qa } = project({
    [`${ARCHIVE}/2020-01-05_a/notes.md`]: 'mine',
    [`${ARCHIVE}/2020-01/2020-01-05_a/notes.md`]: 'theirs',
  });
  await qa(['sweep']);
  expect(Object.values(filesOf(dir)).sort()).toEqual(['mine', 'theirs']);
  expect(existsSync(join(dir, ARCHIVE, '2020-01-05_a'))).toBe(false);
});

test('a file in an older encoding changes in the link alone', async () => {
  const line = (path) => Buffer.from(`caf\xe9 ${ARCHIVE}/${path}\r\n`, 'latin1');
  const { dir, qa } = project({ [`${ARCHIVE}/2020-01-05_a/notes.md`]: '', 'old.txt': line('2020-01-05_a') });
  await qa(['sweep']);
  expect(readFileSync(join(dir, 'old.txt'))).toEqual(line('2020-01/2020-01-05_a'));
});
