import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { editsOf } from '../../src/automation/guards/edit.ts';
import { GUARDS_FILE, parseGuards } from '../../src/automation/guards/file.ts';
import { ROOT } from '../support/cli.ts';

const { guards } = parseGuards(readFileSync(join(ROOT, GUARDS_FILE), 'utf8'));

test.each(guards)('each break still fits the source: $promise', (guard) => {
  expect(editsOf(ROOT, guard)).toHaveLength(guard.breaks.length);
  expect(guard.files.filter((file) => !existsSync(join(ROOT, file)))).toEqual([]);
});
