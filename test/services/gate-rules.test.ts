import { expect, test } from 'vitest';
import { ruleOnReview, ruleOnRound } from '../../src/pipeline/gate/decide.ts';
import { event, finding, opened, ran, recorded, required, stateOf } from '../round/events.ts';

const delivered = event('delivered', {});
const tested = (outcome) => [recorded('s', 'A'), ran('s', outcome)];
const passed = [...tested('pass'), delivered];
const unreachable = [event('preflight', { reachable: false }), delivered];
const skip = { records: [{ kind: 'skip', reason: 'config-only' }] };
const acceptance = { records: [{ kind: 'acceptance', by: 'Lead', note: 'Staging is down' }] };

test.each([
  ['a pass on this build', passed, {}, '0 passed'],
  ['a failure', [...tested('fail'), delivered], {}, '1 failed'],
  ['a partial round', [required('B'), ...passed], {}, '3 partial'],
  ['a blocked round', [...tested('blocked'), delivered], {}, '3 blocked'],
  ['an unreachable application', unreachable, {}, '3 inconclusive'],
  ['no round', [], { state: undefined }, '3 never-run'],
  ['a pass on another build', passed, { build: 'two' }, '3 stale'],
  ['a pass that was not delivered', tested('pass'), {}, '3 unfinished'],
  ['a pass for other criteria', passed, { taskChanged: true }, '3 task-changed'],
  ['a pass in a damaged journal', passed, { damaged: true }, '3 damaged'],
  ['a skip', [], { state: undefined, ...skip }, '0 skipped'],
  ['a skip after a failure', [...tested('fail'), delivered], skip, '1 failed'],
  ['an accepted inconclusive round', unreachable, acceptance, '0 unverified'],
  ['an accepted partial round', [required('B'), ...passed], acceptance, '3 partial'],
])('the ruling on %s', (_, events, facts, expected) => {
  const start = event('round-opened', { ...opened().data, build: { id: 'one' } });
  const state = stateOf([start, required('A'), ...events]);
  const { exit, code } = ruleOnRound({ state, build: 'one', records: [], ...facts });
  expect(`${exit} ${code}`).toBe(expected);
});

test.each([
  ['passes', 'pass', '0 passed'],
  ['now fails too', 'fail', '1 failed'],
  ['is now blocked', 'blocked', '3 partial'],
])('the ruling on a waived row of a matrix, when the next row %s', (_, outcome, expected) => {
  const rows = (...outcomes) =>
    event('scenario-ran', {
      ...ran('s', 'fail').data,
      results: outcomes.map((one, size) => ({ ...ran('s', one).data.results[0], row: { size } })),
    });
  const state = stateOf([
    opened(),
    required('A'),
    recorded('s', 'A'),
    rows('fail', 'pass'),
    finding('f', { scenarios: ['s'] }),
    event('finding-status', { key: 'f', status: 'closed-by-decision' }),
    opened(),
    rows('fail', outcome),
    recorded('t', 'A'),
    ran('t', 'pass'),
    delivered,
  ]);
  const { exit, code } = ruleOnRound({ state, replayed: true, records: [] });
  expect(`${exit} ${code}`).toBe(expected);
});

test.each([
  ['another person', [['Lead', true]], 'reviewed'],
  ['nobody', [], 'review-missing'],
  ['the author', [['Dev', true]], 'review-missing'],
  [
    'two who differ',
    [
      ['Lead', false],
      ['Peer', true],
    ],
    'review-rejected',
  ],
])('the ruling on a review by %s', (_, reviews, expected) => {
  const records = reviews.map(([by, approved]) => ({ kind: 'review', by, approved }));
  expect(ruleOnReview({ records, reviewRequired: true, authors: ['dev'] }).code).toBe(expected);
});
