import { appendFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test } from 'vitest';
import { NAMED, PRICED, projects, TASK } from './project.ts';

const open = projects(afterEach);

/** The exit code and the status of the gate, and all that it printed. */
async function gate(project, ...flags) {
  const { exit, json } = await project.qa(['gate', 'task.md', '--json', ...flags]);
  return { ...json, is: `${exit} ${json.status ?? json.error.code}` };
}

test('it opens only for a pass on this very code and this very task', async () => {
  const project = await open();
  expect((await gate(project, '--replay')).is).toBe('3 never-run');
  await project.run();
  project.commit('Keep the round');
  expect(await gate(project)).toMatchObject({ is: '0 passed', passed: true, qa_unverified: false, waived: [] });

  project.code({ total: 114 });
  expect((await gate(project)).is).toBe('3 stale');
  expect((await gate(project, '--replay', '--summary', '.qa/summary.md')).is).toBe('1 failed');
  expect(project.read('.qa/summary.md')).toMatch(/^## Gate: closed\n.*\| AC2 \| fail \|.*\| B-1 \| Major \| open \|/s);
  expect((await gate(project, '--skip', 'config-only')).is).toBe('1 failed');
  expect((await gate(project, '--accept', 'It is late', '--by', 'Lead')).is).toBe('2 not-inconclusive');

  project.code({ total: 96 });
  expect((await gate(project, '--replay', '--build', 'v1')).is).toBe('0 passed');
  expect((await gate(project, '--build', 'v2')).is).toBe('3 stale');
  project.write('task.md', TASK.replace('96', '90'));
  expect((await gate(project, '--build', 'v1')).is).toBe('3 task-changed');

  project.write('task.md', TASK);
  const [session] = readdirSync(join(project.dir, '.qa/sessions')).map((id) => join(project.dir, '.qa/sessions', id));
  appendFileSync(
    join(
      session,
      readdirSync(session).find((name) => name.endsWith('.jsonl')),
    ),
    '{"torn\n{"torn\n',
  );
  expect(await gate(project, '--build', 'v1')).toMatchObject({ is: '3 damaged', verdict: 'inconclusive' });
});

test('a partial round does not pass, and an unknown build needs a replay', async () => {
  const project = await open({ git: false, files: { 'pens.qa.yaml': JSON.stringify({ scenarios: [NAMED] }) } });
  await project.run();
  expect((await gate(project, '--replay')).is).toBe('3 partial');
  project.write('pens.qa.yaml', JSON.stringify({ scenarios: [PRICED] }));
  await project.run();
  expect((await gate(project)).is).toBe('3 unknown-build');
  expect((await gate(project, '--replay')).is).toBe('0 passed');
});

test('an unreachable application never passes, unless a person accepts that for this code', async () => {
  const project = await open();
  await project.run();
  project.app.up = false;
  expect((await gate(project, '--replay')).is).toBe('3 inconclusive');
  expect((await gate(project, '--accept', 'Staging is down')).is).toBe('2 bad-call');
  const accepted = await gate(project, '--accept', 'Staging is down', '--by', 'Lead');
  expect(accepted).toMatchObject({ is: '0 unverified', qa_unverified: true, verdict: 'inconclusive' });
  project.code({ total: 114 });
  expect((await gate(project)).passed).toBe(false);
});

test('a skip needs one of the five reasons, is remembered, and ends when the code changes', async () => {
  const project = await open();
  project.write('guide.md', 'Words');
  const unknown = await gate(project, '--skip', 'no-time');
  expect(unknown.is).toBe('2 bad-call');
  expect(unknown.error.message).toMatch(
    /pure-backend-library.*config-only.*type-only-refactor.*dep-bump-no-runtime-change.*docs-only/,
  );
  expect((await gate(project, '--skip', 'docs-only')).is).toBe('0 skipped');
  expect(await gate(project)).toMatchObject({ is: '0 skipped', skipped: 'docs-only', verdict: null });
  project.code({ total: 114 });
  expect((await gate(project)).is).toBe('3 never-run');
  expect((await gate(project, '--skip', 'docs-only')).is).toBe('2 not-docs-only');
});

test('a call that is refused records nothing', async () => {
  const project = await open();
  await project.run();
  project.write('src/docs/page.js', 'code');
  const calls = [
    ['--skip', 'config-only', '--environment', 'nowhere'],
    ['--skip', 'config-only', '--summary', '.qa'],
    ['--skip', 'docs-only'],
    ['--note', 'Looks fine'],
  ];
  const replies = await Promise.all(calls.map((flags) => gate(project, ...flags)));
  expect(replies.map(({ is }) => is[0])).toEqual(['2', '2', '2', '2']);
  expect(readdirSync(join(project.dir, '.qa'))).not.toContain('gate');
});

test('a failure closed by decision is waived, and another failure of its scenario is not', async () => {
  const project = await open({ total: 114 });
  await project.run();
  const decision = {
    id: 'B-1',
    status: 'closed-by-decision',
    by: 'Lead',
    where: 'the planning meeting',
    reason: 'Tax',
  };
  expect((await project.send('submit', { findings: [decision] })).exit).toBe(0);
  expect(await gate(project, '--replay')).toMatchObject({
    is: '0 passed',
    verdict: 'fail',
    waived: [{ id: 'B-1', by: 'Lead' }],
  });
  project.code({ total: 0 });
  expect((await gate(project, '--replay')).is).toBe('1 failed');
});

test('a required review counts only from someone who did not write the change, and only for this code', async () => {
  const project = await open({ profile: { gate: { review: 'required' } } });
  project.commit('More\n\nCo-authored-by: Pair <1+pair-login@example.com>');
  await project.run();
  for (const author of ['DEV', '@pair-login']) {
    expect((await gate(project, '--review', 'approve', '--by', author)).is).toBe('2 own-review');
  }
  expect((await gate(project)).is).toBe('3 review-missing');
  expect((await gate(project, '--review', 'reject', '--by', 'Lead')).is).toBe('1 review-rejected');
  expect((await gate(project, '--review', 'approve', '--by', 'Lead')).is).toBe('0 passed');
  project.code({ colour: 'blue' });
  expect((await gate(project, '--replay')).is).toBe('3 review-missing');
});

test("the profile's reviewer reads the diff, and one that gives no answer approves nothing", async () => {
  const script = `const brief = fs.readFileSync(0, 'utf8');
    console.log(/^\\+.*blue/m.test(brief) ? 'APPROVE' : /^\\+.*red/m.test(brief) ? 'REJECT: not red' : 'I cannot APPROVE');`;
  const project = await open({ profile: { gate: { review: 'required', reviewer: [process.execPath, '-e', script] } } });
  await project.run();
  const seen = [];
  for (const colour of ['green', 'red', 'blue']) {
    project.code({ colour });
    seen.push((await gate(project, '--replay')).is);
  }
  expect(seen).toEqual(['3 review-missing', '1 review-rejected', '0 passed']);
});
