import { expect, onTestFinished, test } from 'vitest';
import { startApp } from '../runner/app.ts';
import { playwrightProject } from '../support/exported.ts';

test('the spec of a kept recording makes its own name and uses its own id, and passes twice', async () => {
  const app = await startApp();
  onTestFinished(app.close);
  const { qa, runSpecs } = playwrightProject({
    '.qa/profile.yaml': `environments: { local: { url: "${app.url}" } }\n`,
  });
  const steps = [
    { api: 'POST /api/notes', body: { title: 'Green tea' }, status: 201 },
    { api: 'PATCH /api/notes/1', body: { stars: 5 } },
    { api: 'GET /api/notes/1', json: { '$.title': 'Green tea', '$.id': 1, '$.stars': 5 } },
  ].map((step) => ({ ...step, within: '60s' }));
  for (const [args, stdin] of [
    [['do', '-'], JSON.stringify(steps)],
    [['keep', 'note', '--from', '1', '--out', 'note.qa.yaml']],
    [['export', 'playwright', 'note.qa.yaml', '--out', 'e2e']],
  ]) {
    const { exit, text } = await qa(args, { stdin });
    expect(exit, text).toBe(0);
  }

  for (const id of [2, 3]) {
    expect(await runSpecs(app.url)).toEqual([{ id: 'note', passed: true, error: '', notes: [] }]);
    expect(app.notes.get(String(id))).toEqual({ id, title: expect.stringMatching(/^Green tea \w+$/), stars: 5 });
  }
  expect(app.times('PATCH /api/notes/1')).toBe(1);
});
