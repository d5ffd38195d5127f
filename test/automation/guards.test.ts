import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { workspace } from '../support/cli.ts';

const RULES = 'no-debug\nprices-in-cents\n';

function project(guards) {
  const made = workspace({ 'rules.txt': RULES, '.qa/guards.yaml': guards });
  onTestFinished(made.close);
  return made;
}

const guard = (promise, command, ...breaks) =>
  `  - { promise: ${promise}, command: "${command}", breaks: [${breaks}] }\n`;
const CENTS = '{ file: rules.txt, replace: cents, with: floats }';

test('a guard holds when it passes clean and fails with each kind of break, and the project stays as it was', async () => {
  const { qa, dir } = project(
    `guards:\n${guard('Prices are in cents', 'grep -q cents rules.txt', CENTS, '{ file: rules.txt, delete: true }')}${guard(
      'Nothing debugs',
      '! grep -rq DEBUG --include=*.txt .',
      '{ file: rules.txt, append: DEBUG }',
      '{ file: new/a.txt, write: DEBUG }',
    )}`,
  );
  const { exit, json } = await qa(['guards', '--json']);
  expect(exit).toBe(0);
  expect(json.guards.flatMap(({ breaks }) => breaks.map(({ result }) => result))).toEqual(Array(4).fill('caught'));
  expect(readFileSync(join(dir, 'rules.txt'), 'utf8')).toBe(RULES);
});

test('a break may add to a file that is empty, but not to one that is missing', async () => {
  const { qa, write } = project(`guards:\n${guard('Empty', 'test ! -s empty.txt', '{ file: empty.txt, append: x }')}`);
  expect(await qa(['guards'])).toMatchObject({ exit: 2, stderr: expect.stringContaining('does not exist') });
  write('empty.txt', '');
  expect((await qa(['guards'])).exit).toBe(0);
});

test('a guard that misses a break, and one that always fails, do not count', async () => {
  const { qa } = project(
    `guards:\n${guard('Blind', 'grep -q prices rules.txt', CENTS)}${guard('Always red', 'false', CENTS)}`,
  );
  const { exit, stdout } = await qa(['guards']);
  expect(exit).toBe(1);
  expect(stdout).toContain('weak   Blind\n  missed: "cents" replaced in rules.txt\nred    Always red');
});

test.each([
  ['no break', `guards:\n${guard('A', 'true')}`, /guards.yaml:2 .*no break/s],
  [
    'a break that changes nothing',
    `guards:\n${guard('A', 'true', '{ file: rules.txt, replace: euros, with: x }')}`,
    /changes nothing/,
  ],
  ['a break outside the project', `guards:\n${guard('A', 'true', '{ file: ../x, write: x }')}`, /inside the project/],
  [
    'a break that stops the set-up',
    `setup: grep -q cents rules.txt\nguards:\n${guard('A', 'true', CENTS)}`,
    /"setup" fails with/,
  ],
  ['broken YAML', 'guards:\n  - [', /guards.yaml:2/],
])('a guard with %s is refused', async (_name, guards, cause) => {
  expect(await project(guards).qa(['guards'])).toMatchObject({ exit: 2, stderr: expect.stringMatching(cause) });
});
