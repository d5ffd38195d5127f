import { expect, onTestFinished, test } from 'vitest';
import { playRole, roleOf, TASK } from '../../support/tester.ts';
import { shopMachine, VERDICTS, verdictsIn } from './shop-machine.ts';

// The driver is the same for every harness, so these use the one that starts fastest.

async function shop(options) {
  const m = await shopMachine('claude', options);
  onTestFinished(() => m.close());
  return { ...m, round: (...flags) => m.qa(['run', TASK, '--agent', 'claude', '--json', ...flags]) };
}
const adminTask = '# Coupons\n\n## Acceptance criteria\n\n- FR-4: Only an admin can create coupons.\n';
const started = ({ stderr }) => [...stderr.matchAll(/^(.*): started/gm)].map(([, role]) => role);

test("two executors run at once, and one's discovery is in the other's next reply", async () => {
  const m = await shop({ profile: 'executors: 2\n' });
  const told = {};
  told.promise = new Promise((resolve) => (told.resolve = resolve));
  const heard = [];
  m.model.script = async (turn) => {
    if (roleOf(turn) !== 'qa-manual') return playRole(turn);
    const first = turn.prompt.includes('settle FR-1, FR-3');
    if (first && turn.results.length === 1) told.resolve();
    if (!first) await told.promise;
    if (!first) heard.push(...turn.results);
    const answer = playRole(turn);
    if (first && answer.qa === 'do') answer.input.discovery = 'Carts are named by their owner.';
    return answer;
  };
  const run = await m.round();
  expect(run.json, run.stderr).toMatchObject({ stage: 'open', stopped: null });
  expect(verdictsIn(run.json)).toEqual(VERDICTS);
  expect(started(run).slice(0, 2)).toEqual(['qa-manual (FR-1, FR-3)', 'qa-manual (FR-2, FR-4)']);
  expect(heard[0]).toContain('Carts are named by their owner.');
});

test('under review: full, the plan, the brief and the report each get a fresh reviewer', async () => {
  const m = await shop({ profile: 'review: full\n', task: adminTask });
  const plan =
    'plan: [{ id: admin-creates-coupon, covers: FR-4, channel: api, effect: Only an admin creates coupons }]';
  m.model.script = (turn) => {
    const [due] = turn.results.length > 0 ? turn.results.slice(-1) : [turn.prompt];
    if (due.includes('FR-4 is not planned')) return { qa: 'submit', input: { text: plan } };
    const objects =
      roleOf(turn) === 'reviewer' && turn.results.length === 0 && turn.prompt.includes('The report to review');
    return objects ? { qa: 'submit', input: { text: 'review: [Try it with no login.]' } } : playRole(turn);
  };
  const run = await m.round();
  expect(run.json, run.stderr).toMatchObject({ verdict: 'pass', stage: 'open' });
  expect(started(run).slice(0, 7)).toEqual([
    'manager',
    'reviewer',
    'reviewer',
    'qa-manual',
    'manager',
    'reviewer',
    'manager',
  ]);
});

test('the limits on time and on dollars stop a role, and so does Ctrl-C', async () => {
  const m = await shop({ task: adminTask });
  const never = () => new Promise(() => {});
  m.model.script = never;
  expect(await m.round('--max-minutes', '0.03')).toMatchObject({ exit: 3, json: { stopped: { end: 'time' } } });
  m.model.script = () => ({ qa: 'next', context: 100_000 });
  expect(await m.round('--max-usd', '0.5')).toMatchObject({ exit: 3, json: { stopped: { end: 'spend' } } });
  const running = m.round();
  m.model.script = () => running.child.kill('SIGINT') && never();
  expect(await running).toMatchObject({ exit: 3, json: { round: 1, stopped: { end: 'cancelled' } } });
});

test('a file that the task names with @ is not attached to the prompt', async () => {
  const m = await shop({ task: `${adminTask}\nSee @notes.txt for more.\n` });
  m.write({ 'notes.txt': 'For the owner alone.' });
  const requests = [];
  m.model.script = ({ raw }) => requests.push(raw) && { say: 'Done.' };
  await m.round();
  expect(requests.join()).toContain('@notes.txt');
  expect(requests.join()).not.toContain('For the owner alone.');
});
