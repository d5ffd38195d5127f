import { describe, expect, test } from 'vitest';
import { PARTS } from '../../src/pipeline/parts.ts';
import { Masker } from '../../src/secrets/masker.ts';
import { ROOT } from '../support/cli.ts';
import { event, finding, opened, ran, recorded, required, stateOf } from './events.ts';

// Each gate of a round, with what it holds back and what it lets through.

const TASK = { title: 'Pens', body: 'Twelve pens cost 96', fields: {}, comments: [], links: [] };

function turnAfter(events, { round = {}, profile = {} } = {}) {
  const settings = { task: TASK, mode: 'full', review: 'light', environment: {}, ...round };
  const start = event('round-opened', { ...opened().data, ...settings });
  return {
    project: { root: ROOT, profile: { autotests: 'none', cases: 'inline', ...profile } },
    session: { state: stateOf([start, required('A'), ...events]), append() {} },
    caller: { env: {}, masker: new Masker() },
  };
}

const withStep = (outcome, step) => {
  const run = ran('s', outcome);
  Object.assign(run.data.results[0].steps[0], step);
  return [recorded('s', 'A'), run];
};
const green = withStep('pass', {});
const red = [...withStep('fail', {}), finding('f', { scenarios: ['s'] })];
const crashed = withStep('pass', { observations: [{ kind: 'server-error', text: '500 GET /crash' }] });
const pictured = withStep('inconclusive', { claim: { text: 'It is blue', sha256: '0' } });
const drafted = event('finding-opened', { ...finding('f').data, wordedBy: 'tool' });
const goal = event('goal', { status: 'not-confirmed' });
const objection = event('objection', { id: 'O1', text: 'It crashed' });
const payment = (status) => event('irreversible', { step: 'POST /pay', status });
const review = (...items) => event('reviewed', { subject: 'report', items });
const FULL = { round: { review: 'full' } };

describe('a round waits', () => {
  test.each([
    ['for criteria', 'lists no criteria', [event('requirement-dismissed', { id: 'A', reason: 'x' })], [required('B')]],
    ['for a plan', 'A is not planned', [], [event('planned', { items: [{ id: 's', covers: ['A'] }] })], FULL],
    [
      'for cases',
      'A has no case',
      [],
      [event('cases-written', { cases: [{ id: 's', covers: ['A'] }], impossible: [] })],
      { profile: { cases: 'upfront' } },
    ],
    ['for a criterion that was left out', 'A has no scenario', [], green],
    ['for a judgment', 'judge: It is blue', pictured, [ran('s', 'pass')]],
    ['for an unconfirmed irreversible step', 'Sent, not confirmed', [payment('sent')], [payment('confirmed')]],
    [
      'for the words of a finding',
      'Word f',
      [drafted],
      [event('finding-worded', { key: 'f', wording: { title: 'x' } })],
    ],
    ['for an objection', 'Check O1', [objection], [event('objection-settled', { id: 'O1', lesson: 'x' })]],
    ['for the cause of a 5xx', 'E1 was seen', crashed, [event('explained', { kind: '500 GET /crash' })]],
    ['for doubts', 'Doubts:', green, [event('doubts', { doubts: [] })]],
    ['for the goal', 'The goal', green, [goal]],
    [
      'for an autotest',
      'An autotest for A',
      green,
      [event('automation-skipped', { covers: ['A'] })],
      { profile: { autotests: { when: 'always' } } },
    ],
    ['for a review', 'A review of the report', green, [review()], FULL],
    [
      'for the answer to a review',
      'R1, from the review',
      [review({ id: 'R1', text: 'Try zero' })],
      [event('review-answered', { id: 'R1', answer: 'Done' })],
    ],
    [
      'for the answer to a flag',
      'F1: A miss',
      [event('retro-opened', { flags: [{ id: 'F1', text: 'A miss' }] })],
      [event('flag-answered', { id: 'F1', answer: 'Covered' })],
    ],
  ])('%s', (_, words, before, settling, options = {}) => {
    const gaps = (events) =>
      PARTS.flatMap((part) => part.gaps?.(turnAfter(events, options)) ?? [])
        .map(({ text }) => text)
        .join('\n');
    expect(gaps(before)).toContain(words);
    expect(gaps([...before, ...settling])).not.toContain(words);
  });
});

/** Why a piece of a submitted document is not taken after these events; nothing when it is. */
async function refusal(name, value, events, options = {}) {
  const key = PARTS.find(({ submit }) => submit?.[name]).submit[name];
  const problems = [];
  await key.take(key.schema.parse(value), turnAfter(events, options), (problem) => problems.push(problem));
  return problems.join('\n');
}

const aCase = (source) => ({ id: 'c', covers: 'A', title: 'Pens', source, steps: { do: 'Order', expect: 'A total' } });
const read = (quote) => ({ requirement: 'A', file: 'package.json', quote, holds: true });
const closed = { id: 'f', status: 'closed-by-decision' };
const withdrawn = { id: 'f', status: 'withdrawn' };

describe('a round refuses', () => {
  test.each([
    ['a requirement that is no quote', 'requirements', { quote: 'cost 90' }, { quote: 'cost 96' }, [], 'does not say'],
    ['a case whose source is no quote', 'cases', aCase('cost 90'), aCase('cost 96'), [], 'does not say'],
    [
      'a quote that the file lacks',
      'source',
      read('no such words'),
      read('name'),
      [required('A', 'static')],
      'not hold',
    ],
    ['a fix by word alone', 'findings', { id: 'f', status: 'fixed' }, { id: 'f', status: 'open' }, red, 'by saying so'],
    ['a withdrawal with no reason', 'findings', withdrawn, { ...withdrawn, reason: 'x' }, red, 'needs a `reason`'],
    ['a decision by nobody', 'findings', closed, { ...closed, by: 'Lead', where: 'A call' }, red, 'who decided'],
  ])('%s', async (_, name, bad, good, events, words) => {
    expect(await refusal(name, bad, events)).toContain(words);
    expect(await refusal(name, good, events)).toBe('');
  });

  test.each([
    ['to dismiss what failed', 'dismiss', { A: 'Moot' }, red, green, 'has failed'],
    ['to drop a red scenario', 'drop', { s: 'Wrong' }, red, [event('planned', { items: [{ id: 's' }] })], 'is red'],
    ['the source as proof of behaviour', 'source', read('name'), [], [required('A', 'static')], 'not marked'],
    ['a goal that nothing shows', 'goal', { status: 'met', text: 'Fine' }, red, green, 'no scenario has passed'],
    ['a review of nothing', 'review', [], [], [goal], 'not written yet'],
    [
      'to settle an objection unchecked',
      'settled',
      { O1: { lesson: 'None' } },
      [...green, objection],
      [objection, ...green],
      'has not been checked',
    ],
  ])('%s', async (_, name, value, bad, good, words) => {
    expect(await refusal(name, value, bad)).toContain(words);
    expect(await refusal(name, value, good)).toBe('');
  });

  test('an approval when nobody is there to give it', async () => {
    const revised = event('scenario-revised', { scenario: 's', needs: 'person' });
    const approve = (agent) => refusal('approvals', { scenario: 's', by: 'Lead' }, [revised], { round: { agent } });
    expect(await approve('claude')).toContain('nobody can be asked');
    expect(await approve('chat')).toContain('must first be sent with `why:`');
  });

  test('a note that holds a secret', async () => {
    expect(await refusal('environment', { login: `ghp_${'a1B2'.repeat(9)}` }, [])).toContain('holds a secret');
  });
});
