import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { ROOT, workspace } from '../support/cli.ts';

const { qa, close } = workspace();
afterAll(close);

test('the version is that of the package', async () => {
  const { version } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  expect((await qa(['--version'])).stdout).toBe(`${version}\n`);
});

test('help lists every command of the public contract', async () => {
  const { exit, stdout } = await qa(['--help']);
  const contract = `start do open click fill see api look shot keep submit automate next status init run replay smoke
    export prove guards gate check task install mcp doctor day stats sweep import view`;
  expect(exit).toBe(0);
  expect(contract.split(/\s+/).filter((name) => !new RegExp(`\\b${name}\\b`).test(stdout))).toEqual([]);
});

test('a mistyped command is exit 2, and names the one that was meant', async () => {
  expect(await qa(['repaly'])).toMatchObject({ exit: 2, stdout: '', stderr: expect.stringContaining('`qa replay`') });
});

test.each([
  ['in this process', ['replay', 'a.qa.yaml', '--wokers', '2']],
  ['in the daemon', ['click', 'button', '--wokers', '2']],
])('with --json a bad call %s is one JSON document with the cause and the remedy', async (_place, args) => {
  const { exit, json } = await qa([...args, '--json']);
  expect(exit).toBe(2);
  expect(json).toEqual({
    error: { code: 'bad-call', message: expect.stringContaining('--wokers'), next: expect.stringContaining('--help') },
  });
});

test('a text that starts as a list is no flag', async () => {
  const { exit, stdout } = await qa(['task', '- AC1: The total is 96']);
  expect([exit, stdout]).toEqual([0, expect.stringMatching(/^- AC1: The total is 96$/m)]);
});

test('stop ends a running daemon, and says so when there is none', async () => {
  await qa(['look']);
  expect((await qa(['stop', '--json'])).json).toEqual({ stopped: true });
  expect((await qa(['stop', '--json'])).json).toEqual({ stopped: false });
});
