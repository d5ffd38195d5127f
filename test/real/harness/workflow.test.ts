import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { exec, ROOT } from '../../support/cli.ts';
import { fromConda } from '../../support/programs.ts';

test('actionlint accepts the workflow template, and would not accept a broken one', async () => {
  const bin = join(await fromConda('actionlint'), 'bin');
  const lint = (stdin) => exec(join(bin, 'actionlint'), ['-'], { stdin, env: { PATH: bin } });
  const workflow = readFileSync(join(ROOT, 'templates/github-actions.yml'), 'utf8');
  expect(await lint(workflow)).toMatchObject({ exit: 0, text: '' });
  expect((await lint(workflow.replace('inputs.task }}', 'inputs.ticket }}'))).text).toContain(
    '"ticket" is not defined',
  );
});
