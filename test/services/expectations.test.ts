import { expect, onTestFinished, test } from 'vitest';
import { expectationsOf } from '../../src/pipeline/fix-loop/expectations.ts';
import { event, opened, stateOf } from '../round/events.ts';
import { workspace } from '../support/cli.ts';

test("an autotest that was named with a selector is among the engineer's expectations, and the code is not", () => {
  const { dir, close } = workspace({ 'tests/test_pens.py': 'assert total == 96', 'pens.py': 'total = 114' });
  onTestFinished(close);
  const automated = event('automated', { file: 'tests/test_pens.py::test_total', covers: ['A'], status: 'red' });
  const session = { id: 'session', state: stateOf([opened(), automated]) };
  expect([...expectationsOf({ project: { root: dir }, session })().keys()]).toEqual(['tests/test_pens.py']);
});
