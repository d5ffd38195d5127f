import { existsSync, statSync } from 'node:fs';
import { relative, resolve, sep } from 'node:path';
import * as z from 'zod';
import { type Candidate, pathOfTest } from '../../pipeline/automate/attempt.ts';
import { automate } from '../../pipeline/automate/automate.ts';
import { turnOf } from '../../pipeline/leases.ts';
import { roundJson } from '../../pipeline/outcome.ts';
import { type Autotest, isSettled } from '../../session/automation.ts';
import { EXIT, type ExitCode, QaError } from '../../support/errors.ts';
import { command } from '../command.ts';
import { naming } from '../round/flags.ts';

const input = z.object({
  test: z.string().optional().describe('A test file of the project; it may end in a selector such as ::test_name'),
  covers: z.array(z.string()).optional().describe('The requirements that the test covers'),
  how: z
    .enum(['existing', 'extended', 'new'])
    .default('new')
    .describe('Whether the test was there, got a step, or is new'),
  on: z
    .array(z.string())
    .optional()
    .describe("A request under test, as METHOD PATH [STATUS]; by default the scenarios' own"),
  ...naming,
});

function candidateOf(
  { test, covers, how, on }: z.infer<typeof input>,
  cwd: string,
  root: string,
): Candidate | undefined {
  if (test === undefined && covers === undefined && on === undefined) return undefined;
  if (test === undefined || covers === undefined) {
    throw new QaError(
      'bad-call',
      'qa automate: --test and --covers go together.',
      'Such as `qa automate --test tests/test_cart.py --covers FR-1`.',
    );
  }
  const path = resolve(cwd, pathOfTest(test));
  const file = relative(root, path).replaceAll(sep, '/');
  if (!existsSync(path) || !statSync(path).isFile() || file.startsWith('../')) {
    throw new QaError('bad-call', `qa automate: ${pathOfTest(test)} is no file of this project.`, 'Check the path.');
  }
  return {
    file: file + test.slice(pathOfTest(test).length),
    covers: covers.flatMap((ids) => ids.split(/\s*,\s*/)),
    how,
    on,
  };
}

function exitOf(tests: Autotest[]): ExitCode {
  const open = tests.filter((test) => !isSettled(test));
  return open.length === 0
    ? EXIT.done
    : open.every(({ status }) => status === 'not-proven')
      ? EXIT.unsettled
      : EXIT.failed;
}

export default command({
  name: 'automate',
  description: 'Exports or takes a test, runs it, and proves that it can fail',
  help: "With no --test it exports the round's scenarios where the runner is Playwright Test, and otherwise says what to write.",
  effect: 'act',
  input,
  async run(given, context) {
    const turn = turnOf(context, given);
    const { tests, lines } = await automate(turn, candidateOf(given, context.cwd, turn.project.root));
    return { exit: exitOf(tests), text: lines.join('\n'), json: { ...roundJson(turn), tests } };
  },
});
