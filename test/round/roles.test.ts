import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { GOAL, price, STORED, statuses, TASK, verdicts, worded } from './notes-app.ts';
import { project, started } from './project.ts';

const leaseIn = ({ stdout }) => /--lease (\w+)/.exec(stdout)[1];

test('under a full review each role does only its own part, in order', async () => {
  const { qa, send, start } = await started({}, { profile: 'review: full' });
  const manager = ['--lease', leaseIn(start)];
  const brief = async (role) => (await qa(['next', '--role', role, '--json', ...manager])).json;
  const both = { scenarios: [STORED, price()] };
  const early = await send('do', both);
  expect([early.exit, early.text]).toEqual([2, expect.stringContaining('AC1 is not planned')]);

  const plan = [STORED, price()].map(({ id, covers, effect }) => ({ id, covers, effect, channel: 'api' }));
  expect((await send('submit', { plan })).stdout).toContain('review of the plan');
  const first = await brief('reviewer');
  expect(first.brief).toContain('stored (AC1, api, Major)');
  expect((await send('do', [{ api: 'GET /price' }], '--lease', first.lease)).text).toContain('A reviewer may not');
  expect((await send('submit', { review: [] })).text).toContain('Several leases');
  await send('submit', { review: ['Try zero pens'] }, '--lease', first.lease);
  expect((await send('submit', { answers: { R1: 'Out of scope' } })).stdout).toContain('review of the brief');
  await send('submit', { review: [] }, '--lease', (await brief('reviewer')).lease);

  const executor = ['--lease', (await brief('qa-manual')).lease];
  expect((await send('do', both, ...manager)).text).toContain('A manager may not run scenarios');
  expect((await send('do', [{ api: 'GET /price' }], '--reason', 'Is it in euros?', ...manager)).exit).toBe(0);
  expect((await send('do', both, ...executor)).exit).toBe(0);
  expect((await send('submit', GOAL, ...executor)).text).toContain('goal: that is for manager');
  expect((await send('submit', { doubts: [] }, ...executor)).stdout).toContain('Hand back to the manager');
  expect((await send('do', both, ...executor)).text).toContain('has ended');

  expect((await send('submit', { goal: GOAL.goal }, '--json')).json).toMatchObject({
    stage: 'report',
    due: { role: 'reviewer' },
  });
  const last = await brief('reviewer');
  expect(last.brief).toContain('price (AC2): pass');
  expect((await send('submit', { review: [] }, '--lease', last.lease, '--json')).json).toMatchObject({
    verdict: 'pass',
    stage: 'open',
  });
});

test('two executors split the requirements and hear of each other once', async () => {
  const { qa, send, start } = await started({}, { profile: 'executors: 2' });
  const brief = async (executor) =>
    (await qa(['next', '--role', 'qa-manual', '--executor', executor, '--json', '--lease', leaseIn(start)])).json;
  const [one, two] = [await brief('1'), await brief('2')];
  await send('do', { scenarios: [STORED] }, '--lease', one.lease, '--discovery', 'Prices are in euros');
  const heard = await qa(['api', 'GET /price', '--lease', two.lease]);
  expect(heard.stdout).toMatch(/another executor: Prices are in euros\nDue: scenarios that settle AC2\./);
  expect((await send('submit', { doubts: [] }, '--lease', one.lease)).stdout).toContain('Hand back');
  expect((await send('do', { scenarios: [price()] }, '--lease', two.lease)).stdout).not.toContain('Prices are');
});

test('four sessions at once keep their own actors, and no ID is issued twice', async () => {
  const { qa, send, write, app } = await project();
  app.total = 114;
  const rounds = await Promise.all(
    ['ann', 'bob', 'cid', 'dee'].map(async (name) => {
      write(`${name}.md`, TASK);
      const lease = ['--lease', (await qa(['start', `${name}.md`, '--json'])).json.lease];
      await send('do', { actors: { user: { basic: [name, `${name}-long-password`] } } }, ...lease);
      const me = { id: 'me', covers: 'AC1', as: 'user', steps: [{ api: 'GET /me', json: { '$.name': name } }] };
      const [{ id }] = (await send('do', { scenarios: [me, price()] }, '--json', ...lease)).json.findings;
      return (await send('submit', { ...GOAL, findings: [worded(id)] }, '--json', ...lease)).json;
    }),
  );
  for (const round of rounds) expect([round.stage, verdicts(round)]).toEqual(['open', { AC1: 'pass', AC2: 'fail' }]);
  expect(rounds.flatMap((round) => Object.keys(statuses(round))).sort()).toEqual(['B-1', 'B-2', 'B-3', 'B-4']);
});

test('an irreversible step needs an approval for each run, and one that was not answered is never repeated blindly', async () => {
  const { send, scenarios, app } = await started();
  const pay = {
    id: 'pay',
    covers: 'AC1',
    steps: [
      { api: 'POST /pay', irreversible: true, within: '30s' },
      { api: 'GET /payments', json: { '$.count': { gt: 0 } } },
    ],
  };
  const approval = { approvals: [{ scenario: 'pay', by: 'the user' }] };
  expect([(await scenarios(pay)).exit, app.payments]).toEqual([3, 0]);
  expect([(await send('submit', approval)).stdout, app.payments]).toEqual([expect.stringMatching(/pass pay/i), 1]);
  expect([(await scenarios(pay)).exit, app.payments]).toEqual([3, 1]);

  const arrived = new Promise((resolve) => (app.onPayment = resolve));
  const interrupted = send('submit', approval);
  await arrived;
  interrupted.child.kill('SIGKILL');
  await interrupted;
  const refused = await send('submit', approval);
  expect([refused.text, app.payments]).toEqual([expect.stringContaining('Sent, not confirmed'), 2]);
});

test('a later objection is checked on the application and becomes a finding; a decision closes it', async () => {
  const { qa, send, scenarios, dir } = await started();
  await scenarios(STORED, price());
  await send('submit', GOAL);
  expect((await send('submit', { objections: ['The list crashed for me'] })).stdout).toContain(
    'Check O1 on the application',
  );
  expect((await send('submit', { settled: { O1: { lesson: 'None' } } })).text).toContain('has not been checked');
  await qa(['api', 'GET /price']);
  const { id, ...words } = worded('new');
  const end = await send(
    'submit',
    { findings: [{ ...words, requirement: 'AC1', steps: 1 }], settled: { O1: { finding: 'B-1' } } },
    '--json',
  );
  expect(end.json.verdict).toBe('fail');

  const closing = { id: 'B-1', status: 'closed-by-decision' };
  expect((await send('submit', { findings: [closing] })).text).toContain('who decided');
  const closed = await send(
    'submit',
    { findings: [{ ...closing, by: 'the team lead', where: 'the planning meeting' }] },
    '--json',
  );
  expect([closed.json.verdict, statuses(closed.json)]).toEqual(['fail', { 'B-1': 'closed-by-decision' }]);
  expect(readFileSync(join(dir, closed.json.report), 'utf8')).toContain('the planning meeting');
});
