import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { GOAL, price, STORED, statuses, verdicts, worded } from './notes-app.ts';
import { project, started } from './project.ts';

test('a sound round passes in three commands, and then refuses work that is out of order', async () => {
  const { qa, send, scenarios, dir } = await project();
  const early = await scenarios(STORED);
  expect([early.exit, early.text]).toEqual([2, expect.stringContaining('qa start')]);
  expect((await send('submit', GOAL)).exit).toBe(2);
  expect(readdirSync(join(dir, '.qa'))).toEqual(['profile.yaml']);

  const start = await qa(['start', 'task.md']);
  expect(start.stdout).toMatch(/^Write .* language: en/);
  expect(start.stdout).toMatch(/Due: scenarios that settle AC1, AC2\.\n$/);
  expect((await scenarios(STORED, price())).exit).toBe(0);
  expect((await qa(['next', '--json'])).json.verdict).toBe('partial');
  const end = await send('submit', GOAL, '--json');
  expect([end.exit, end.json.verdict, end.json.stage]).toEqual([0, 'pass', 'open']);
  expect(existsSync(join(dir, end.json.report))).toBe(true);

  const late = await send('do', { scenarios: [price()] }, '--lease', end.json.lease);
  expect([late.exit, late.text]).toEqual([2, expect.stringContaining('the round was delivered')]);
  expect((await qa(['check'])).exit).toBe(0);
});

test('what is left out, unquoted, unchecked or unread gives no pass, and all gaps come at once', async () => {
  const { send, scenarios, status } = await started();
  const unchecked = await scenarios({ id: 'idle', covers: 'AC1', steps: [{ open: '/' }] });
  expect([unchecked.exit, unchecked.text]).toEqual([2, expect.stringMatching(/no check/)]);
  expect((await scenarios({ ...STORED, covers: 'AC9' })).text).toContain('AC9, which is no requirement');

  const unread = await scenarios({
    ...STORED,
    steps: [{ api: 'POST /notes', body: { title: 'x' }, json: { '$.title': 'x' } }],
  });
  expect([unread.exit, unread.text]).toEqual([3, expect.stringContaining('nothing reads back the write of step 1')]);

  const quotes = [
    { quote: 'Notes are encrypted' },
    { quote: 'Guests must never be able to delete a note' },
    { id: 'AC7' },
  ];
  const refused = await send('submit', {
    requirements: quotes,
    ...GOAL,
    goal: { status: 'met', text: 'Fine' },
    verdict: 'pass',
  });
  expect(refused.exit).toBe(2);
  for (const gap of [
    'does not say "Notes are encrypted"',
    'AC7 needs a `quote`',
    'verdict: there is no such key',
    'no scenario has passed',
    'AC1 has stored inconclusive',
    'AC2 has no scenario',
    'FR-1 has no scenario',
  ]) {
    expect(refused.text).toContain(gap);
  }
  expect(await status()).toMatchObject({ verdict: 'blocked', stage: 'run' });

  await scenarios(STORED, price());
  expect(
    (await send('submit', { ...GOAL, 'not-covered': { 'FR-1': '<only if it cannot be tested: why…>' } })).text,
  ).toContain('blank of the template');
  const end = await send('submit', { ...GOAL, 'not-covered': { 'FR-1': 'There is no guest account.' } }, '--json');
  expect([end.json.verdict, verdicts(end.json)]).toEqual([
    'partial',
    { AC1: 'pass', AC2: 'pass', 'FR-1': 'not-covered' },
  ]);
});

test('a finding from exploring fails a requirement whose scenarios pass, and a doubt makes a pass partial', async () => {
  const { qa, send, scenarios } = await started();
  await scenarios(STORED, price());
  expect((await qa(['api', 'GET', '/crash'])).stdout).toMatch(/^1 /);
  const finding = { requirement: 'AC1', title: 'Notes: the list crashes', expected: 'A list', actual: 'An error' };
  expect((await send('submit', { findings: [finding] })).text).toContain('needs evidence');
  const end = await send(
    'submit',
    { ...GOAL, findings: [{ ...finding, steps: [1] }], doubts: ['AC2 only in euros'] },
    '--json',
  );
  expect([end.json.verdict, verdicts(end.json)]).toEqual(['fail', { AC1: 'fail', AC2: 'partial' }]);
  expect([end.json.stage, statuses(end.json)]).toEqual(['open', { 'B-1': 'open' }]);
});

test('a red scenario cannot be dropped, dismissed, withdrawn or edited to fit', async () => {
  const { send, scenarios, status, dir } = await started({ total: 114 });
  await send('do', { actors: { admin: { basic: ['admin', 'kept-out-of-git-7'] } } });
  expect((await scenarios(STORED, price())).text).toContain('B-1 drafted against AC2');

  const edits = {
    'its expected value': price({ json: { '$.total': 114 } }),
    'its input': price({ api: 'GET /price?promo' }),
    'its actor': price({}, { as: 'admin' }),
    'its cover': price({}, { covers: undefined }),
    'a stated value, with a reason': price({ json: { '$.total': 114 } }, { why: 'With tax' }),
    'a stated value, loosened': price({ json: { '$.total': { gte: 96 } } }, { why: 'At least' }),
    'a stated value, parked in a variable': price(
      { json: { '$.total': '{{now}}' } },
      { why: 'Tax', vars: { now: 114, was: 96 } },
    ),
  };
  for (const [what, edit] of Object.entries(edits)) {
    const reply = await scenarios(edit);
    expect([what, reply.exit, reply.text]).toEqual([what, 2, expect.stringContaining('this edit is not taken')]);
  }
  await scenarios({ ...price({ json: { '$.total': 114 } }), id: 'price-2' });
  const tricks = await send('submit', {
    drop: { price: 'Wrong' },
    dismiss: { AC2: 'Moot' },
    findings: [{ id: 'B-1', status: 'fixed' }],
  });
  for (const refusal of ['price is red', 'AC2 has failed', 'not by saying so']) expect(tricks.text).toContain(refusal);
  expect(statuses(await status())).toEqual({ 'B-1': 'open' });

  const end = await send(
    'submit',
    { ...GOAL, findings: [{ id: 'B-1', status: 'withdrawn', reason: 'Never mind' }] },
    '--json',
  );
  expect([end.json.verdict, verdicts(end.json).AC2, statuses(end.json)]).toEqual([
    'fail',
    'fail',
    { 'B-1': 'withdrawn' },
  ]);
  const folder = join(dir, '.qa/sessions', end.json.id);
  for (const file of readdirSync(folder, { recursive: true }).filter((name) => /\.(jsonl|yaml)$/.test(name))) {
    expect(readFileSync(join(folder, file), 'utf8')).not.toContain('kept-out-of-git-7');
  }
});

test("an agent's wrong guess is corrected with a reason, and a stated value with a person's approval", async () => {
  const { send, scenarios, dir } = await started({ total: 114 });
  const guess = (unit, keys = {}) => ({ ...price({ json: { '$.unit': unit } }, keys), id: 'unit', covers: 'AC1' });
  await scenarios(guess('euro'), price());
  const corrected = await scenarios(guess('EUR', { why: 'The task names no spelling of the currency' }));
  expect([corrected.exit, corrected.text]).toEqual([0, expect.stringContaining('B-1 is withdrawn')]);

  await scenarios(price({ json: { '$.total': 114 } }, { why: 'The price includes tax' }));
  const end = await send('submit', { ...GOAL, approvals: [{ scenario: 'price', by: 'the product owner' }] }, '--json');
  expect([end.json.verdict, statuses(end.json)]).toEqual(['pass', { 'B-1': 'withdrawn', 'B-2': 'withdrawn' }]);
  const report = readFileSync(join(dir, end.json.report), 'utf8');
  for (const shown of ['euro', 'The task names no spelling', 'the product owner']) expect(report).toContain(shown);
});

test('red and then green on one build stays a finding, and a build that changes mid-round passes nothing', async () => {
  const { send, scenarios, status } = await started({ flakes: 1 });
  const flaky = { id: 'flaky', covers: 'AC1', steps: [{ api: 'GET /flaky', json: { '$.ok': true } }] };
  expect((await scenarios(flaky)).text).toContain('failed 1 of 2 runs');
  const again = await scenarios(flaky);
  expect([again.exit, again.text]).toEqual([1, expect.stringContaining('failed 1 of 3 runs')]);
  await send('do', [{ api: 'POST /deploy' }]);
  expect((await scenarios(price())).text).toContain('the build changed during the round');
  expect(verdicts(await status())).toEqual({ AC1: 'fail', AC2: 'not-covered' });
});

test('new words about a red scenario do not wipe its failure, and those about a green one keep its pass', async () => {
  const { scenarios, status } = await started({ flakes: 1 });
  const flaky = { id: 'flaky', covers: 'AC1', steps: [{ api: 'GET /flaky', json: { '$.ok': true } }] };
  await scenarios(flaky, price());
  await scenarios({ ...flaky, effect: 'It always works' }, price({}, { effect: 'Pens cost 96' }));
  const after = await status();
  expect([verdicts(after), statuses(after)]).toEqual([{ AC1: 'fail', AC2: 'pass' }, { 'B-1': 'open' }]);
});

test('a judgment passes a picture of the build under test, and none of a build that came mid-round', async () => {
  const { send, scenarios, status, app } = await started({}, { browser: 'auto' });
  const pictured = (id, covers) => ({
    id,
    covers,
    effect: 'The page is tidy',
    timeout: '60s',
    steps: [{ open: '/' }, { judge: `${id} is tidy` }],
  });
  const judge = (scenario) => send('submit', { judgments: [{ scenario, holds: true, reason: 'One heading' }] });
  await scenarios(pictured('early', 'AC1'));
  await judge('early');
  app.build = 'two';
  expect((await scenarios(pictured('late', 'AC2'))).text).toContain('the build changed during the round');
  expect((await judge('late')).text).toContain('no such claim');
  expect(verdicts(await status())).toEqual({ AC1: 'pass', AC2: 'not-covered' });
});

test('steps that are kept once count on the build under test, and not on one that came mid-round', async () => {
  const { qa, send, status, app } = await started();
  const keep = async (step, covers) => {
    await send('do', price().steps);
    const flags = ['--from', step, '--to', step, '--covers', covers, '--effect', 'It is 96', '--once', 'One try'];
    const { exit, text } = await qa(['keep', `once-${step}`, ...flags]);
    return [exit, text];
  };
  expect(await keep('1', 'AC1')).toEqual([0, expect.stringContaining('pass once-1')]);
  app.build = 'two';
  expect(await keep('2', 'AC2')).toEqual([3, expect.stringContaining('the build changed')]);
  expect(verdicts(await status())).toEqual({ AC1: 'pass', AC2: 'not-covered' });
});

test('a red exploration that founds a finding is recorded, and a 5xx on the way must be explained', async () => {
  const { send, scenarios, run, app } = await started({ stores: false });
  const { stdout } = await scenarios(
    { ...STORED, id: 'probe', covers: undefined },
    price({}, { covers: ['AC1', 'AC2'] }),
  );
  expect(stdout).toMatch(/a wrong guess needs no answer:\n {2}probe: /);
  await send('do', [{ api: 'GET /crash' }]);
  const { id, ...words } = worded('new');
  const held = await send('submit', { ...GOAL, findings: [{ ...words, scenario: 'probe', requirement: 'AC1' }] });
  expect([held.exit, held.text]).toEqual([2, expect.stringMatching(/E1 was seen .*\/crash/)]);
  expect((await send('submit', { explained: { E1: 'A test route.' } }, '--json')).json).toMatchObject({
    verdict: 'fail',
    stage: 'open',
  });
  Object.assign(app, { stores: true, build: 'two' });
  expect(statuses((await run()).json)).toEqual({ 'B-1': 'fixed' });
});

test('a 404 reads a removal back only where that address answered before', async () => {
  const { scenarios } = await started();
  const removal = [{ api: 'DELETE /draft?id={{uid}}' }, { api: 'GET /draft?id={{uid}}', status: 404 }];
  const { text } = await scenarios(
    { ...STORED, id: 'seen-before', given: [{ api: 'GET /draft?id={{uid}}' }], steps: removal },
    { ...STORED, id: 'never-seen', steps: removal },
  );
  expect(text).toMatch(/^pass seen-before\nINCONCLUSIVE never-seen: nothing reads back/m);
});
