import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { exec, ROOT } from '../support/cli.ts';

test('generated files are as `npm run generate` would write them', async () => {
  const print = "console.log(JSON.stringify(await (await import('./scripts/generated.mjs')).generatedFiles()))";
  const { json } = await exec(process.execPath, ['--input-type=module', '-e', print], { cwd: ROOT });
  const stored = (path) => existsSync(join(ROOT, path)) && readFileSync(join(ROOT, path), 'utf8');
  expect(Object.keys(json)).toContain('docs/commands.md');
  expect(Object.keys(json).filter((path) => stored(path) !== json[path])).toEqual([]);
});
