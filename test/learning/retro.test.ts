import { appendFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { GOAL, price, project, STORED, worded } from './project.ts';

/** A made-up transcript in Claude Code's format: one request, and then a compaction. */
function transcript(space) {
  const row = (uuid, more) => JSON.stringify({ uuid, cwd: space.dir, timestamp: new Date().toISOString(), ...more });
  const message = { id: 'm1', content: [], usage: { input_tokens: 900, output_tokens: 100 } };
  const rows = [row('a', { type: 'assistant', message }), row('b', { type: 'system', subtype: 'compact_boundary' })];
  space.write(`../user/.claude/projects/${space.dir.replace(/[^a-zA-Z\d]/g, '-')}/s.jsonl`, `${rows.join('\n')}\n`);
}

test('a smooth round asks nothing; a miss and a compaction are flagged; digests count it all', async () => {
  const space = await project();
  Object.assign(space.env, { HOME: join(space.dir, '../user'), CLAUDE_CONFIG_DIR: undefined });
  const submit = async (document) => (await space.send('submit', document, '--json')).json;
  const start = () => space.qa(['start', 'task.md', '--build', 'one']);
  await start();
  await space.scenarios(STORED, price());
  expect(await submit(GOAL)).toMatchObject({ verdict: 'pass', stage: 'open' });

  await start();
  transcript(space);
  await space.scenarios(price({ json: { '$.unit': 'USD' } }, { id: 'currency' }));
  const delivered = await submit({ ...GOAL, findings: [worded('B-1')] });
  expect(delivered).toMatchObject({ verdict: 'fail', stage: 'retro' });
  expect(delivered.due.gaps.map(({ text }) => text)).toEqual([
    expect.stringContaining('flag-1: AC2 passed on this same build, and now has B-1'),
    expect.stringContaining('flag-2: main ran out of context'),
  ]);
  const rule = 'Check the currency beside every amount';
  const answered = await submit({
    lessons: [{ address: 'project', observation: 'Only the sum was read', rule, answers: 'flag-1' }],
  });
  expect(answered.stage).toBe('retro');
  expect((await submit({ retro: { 'flag-9': 'No such flag' } })).problems).toHaveLength(1);
  expect((await submit({ retro: { 'flag-2': 'The chat was long before the round' } })).stage).toBe('open');

  await submit({ objections: ['The note is not stored for me'] });
  await space.send('do', [{ api: 'GET /notes/0' }]);
  await submit({ settled: { O1: { lesson: 'Say which account a note was stored for' } } });
  expect(space.read('.qa/notes/lessons.md')).toMatch(
    /Check the currency[\s\S]*Say which account.*\n.*not stored for me/,
  );

  const other = await project();
  other.env.QA_HOME = space.env.QA_HOME;
  await other.run([STORED, price()]);
  const { projects } = (await other.qa(['day', '--days', '2', '--json'])).json;
  expect(
    projects.map(({ root, rounds }) => [root, rounds.map(({ verdict, found }) => [verdict, found.length])]),
  ).toEqual([
    [other.dir, [['pass', 0]]],
    [
      space.dir,
      [
        ['pass', 0],
        ['fail', 1],
      ],
    ],
  ]);
  expect((await other.qa(['day', '--days', '2'])).text).toContain('B-1 Major: Trouble B-1');
  expect((await other.qa(['day', '--days', '0'])).exit).toBe(2);
  expect((await space.qa(['stats', '--json'])).json.total).toMatchObject({
    sessions: 1,
    rounds: 2,
    retests: 1,
    medianTokens: 1000,
    findings: 1,
    withdrawn: 0,
  });
  await start();
  expect((await space.qa(['day', '--days', '2'])).text).toContain('round 3: unfinished; still open B-1\n');

  const sessions = join(other.dir, '.qa/sessions');
  const journal = readdirSync(sessions, { recursive: true }).find((name) => name.endsWith('.jsonl'));
  appendFileSync(join(sessions, journal), 'not an event\n');
  other.write('.qa/local/days/Thumbs.db', '');
  const [damaged] = (await other.qa(['day', '--days', '2', '--json'])).json.projects;
  expect(damaged).toMatchObject({ rounds: [{ verdict: 'inconclusive' }], unread: [] });
  await other.close();
  await space.close();
});
