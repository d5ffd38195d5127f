import { expect, test } from 'vitest';
import { verdictsOf } from '../../src/session/verdicts.ts';
import { event, finding, opened, ran, recorded, required, stateOf } from './events.ts';

const tested = (id, outcome, more) => [recorded(id, 'A'), ran(id, outcome, more)];
const green = tested('s', 'pass');
const red = [...tested('s', 'fail'), finding('f', { scenarios: ['s'] })];
const status = (to) => event('finding-status', { key: 'f', status: to });
const read = (holds) => event('source-verified', { requirement: 'A', file: 'a', holds });
const reworded = (quote) => event('requirement', { id: 'A', quote });
const side = (priority) => finding('f', { requirement: null, priority });

test.each([
  ['all scenarios pass', green, 'pass', 'pass'],
  ['one of two fails', [...green, ...tested('t', 'fail')], 'fail', 'fail'],
  ['one of two is blocked', [...green, ...tested('t', 'blocked')], 'partial', 'partial'],
  ['one of two is inconclusive', [...green, ...tested('t', 'inconclusive')], 'partial', 'partial'],
  [
    'a planned scenario never ran',
    [...green, event('planned', { items: [{ id: 't', covers: ['A'] }] })],
    'partial',
    'partial',
  ],
  ['it passed only in the round before', [...green, opened()], 'not-covered', 'blocked'],
  ['there is no scenario', [], 'not-covered', 'blocked'],
  ['its only scenario is blocked', tested('s', 'blocked'), 'not-covered', 'blocked'],
  ['the application went away', tested('s', 'blocked', { blockedBy: 'unreachable' }), 'not-covered', 'inconclusive'],
  ['the application was never reached', [event('preflight', { reachable: false })], 'not-covered', 'inconclusive'],
  [
    'a pass has a doubt',
    [...green, event('doubts', { doubts: [{ requirement: 'A', text: '?' }] })],
    'partial',
    'partial',
  ],
  [
    'a part is declared not covered',
    [...green, event('not-covered', { requirement: 'A', reason: 'x' })],
    'partial',
    'partial',
  ],
  ['a finding is open beside a pass', [...green, finding('f')], 'fail', 'fail'],
  ['that finding is withdrawn', [...green, finding('f'), status('withdrawn')], 'pass', 'pass'],
  ['a withdrawn finding has no pass beside it', [finding('f'), status('withdrawn')], 'not-covered', 'blocked'],
  ["a red scenario's finding is withdrawn", [...red, status('withdrawn')], 'fail', 'fail'],
  ['a finding awaits a decision', [...red, status('awaiting-decision')], 'partial', 'partial'],
  ['a finding is closed by decision', [...red, status('closed-by-decision')], 'fail', 'fail'],
  ['red goes green in the next round', [...red, opened(), ran('s', 'pass')], 'pass', 'pass'],
  ['red goes green in the same round', [...red, ran('s', 'pass')], 'fail', 'fail'],
  ['red is blocked in the next round', [...red, opened(), ran('s', 'blocked')], 'fail', 'fail'],
  ['a UI requirement has only API evidence', [required('A', 'ui'), ...green], 'partial', 'partial'],
  [
    'a UI requirement has only an `unchanged` read',
    [required('A', 'ui'), ...tested('s', 'pass', { kind: 'unchanged' })],
    'partial',
    'partial',
  ],
  [
    'a UI requirement has browser evidence',
    [required('A', 'ui'), ...tested('s', 'pass', { kind: 'see' })],
    'pass',
    'pass',
  ],
  ['the source settles a static one', [required('A', 'static'), read(true)], 'pass', 'pass'],
  ['the source refutes a static one', [required('A', 'static'), read(false)], 'fail', 'fail'],
  ['the source is read for a runtime one', [read(true)], 'not-covered', 'blocked'],
  [
    'it was reworded since its scenario was written',
    [...green, opened(), reworded('A, twice'), ran('s', 'pass')],
    'partial',
    'partial',
  ],
  [
    'its scenario was sent again after that',
    [...green, opened(), reworded('A, twice'), ran('s', 'pass', { by: 'agent' })],
    'pass',
    'pass',
  ],
  ['only its punctuation changed', [...green, opened(), reworded('**a**.'), ran('s', 'pass')], 'pass', 'pass'],
  ['the goal is not met', [...green, event('goal', { status: 'not-met' })], 'pass', 'fail'],
  ['a Critical has no requirement', [...green, side('Critical')], 'pass', 'fail'],
  ['a Major has no requirement', [...green, side('Major')], 'pass', 'pass'],
  ['another requirement is not covered', [...green, required('B')], 'pass', 'partial'],
  [
    'every requirement is dismissed',
    [...green, event('requirement-dismissed', { id: 'A', reason: 'x' })],
    undefined,
    'inconclusive',
  ],
])('when %s', (_, events, requirement, round) => {
  const { verdict, requirements } = verdictsOf(stateOf([opened(), required('A'), ...events]));
  expect([requirements[0]?.verdict, verdict]).toEqual([requirement, round]);
});
