import { expect, onTestFinished, test } from 'vitest';
import { workspace } from '../support/cli.ts';

test.each([
  [['--agent', 'codex', '--max-usd', '5'], 'Codex does not say what a run costs'],
  [['--agent', 'claude', '--max-minutes', '0'], '--max-minutes'],
  [['--agent', 'cursor'], '--agent'],
])('qa run %j is refused before a session is opened', async (flags, cause) => {
  const w = workspace({}, { env: { PATH: '' } });
  onTestFinished(() => w.close());
  expect(await w.qa(['run', 'It answers', ...flags])).toMatchObject({
    exit: 2,
    stderr: expect.stringContaining(cause),
  });
  expect((await w.qa(['status'])).stderr).toContain('No round has been opened');
});
