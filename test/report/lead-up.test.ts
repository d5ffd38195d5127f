import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { GOAL } from '../round/notes-app.ts';
import { started } from '../round/project.ts';

test('a finding from live steps is reproduced from the last open, though only its last step was cited', async () => {
  const { qa, send, dir } = await started({ exports: true }, { browser: 'auto' });
  const steps = [
    { open: '/?earlier' },
    { open: '/?wanted' },
    { see: 'heading "Notes"' },
    { hover: 'heading "Notes"' },
    { api: 'GET /price' },
    { see: 'button "Export"' },
    { hover: 'button "Export"' },
  ];
  const done = await send('do', steps);
  expect(done.exit, done.text).toBe(0);
  const finding = { title: 'Export is offered to guests', expected: 'No button', actual: 'A button', steps: [6] };
  await send('submit', { ...GOAL, findings: [finding] });
  await qa(['render']);

  const sessions = join(dir, 'docs/test-sessions');
  const report = readdirSync(sessions, { recursive: true }).find((name) => name.endsWith('99-report.md'));
  expect(readFileSync(join(sessions, report), 'utf8').match(/^\d\. .*/gm)).toEqual([
    expect.stringContaining('Open `/?wanted`'),
    expect.stringMatching(/^2\. .*`heading "Notes"`/),
    expect.stringMatching(/^3\. .*`button "Export"`/),
  ]);
});
