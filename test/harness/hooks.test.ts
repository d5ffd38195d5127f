import { join } from 'node:path';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { workspace } from '../support/cli.ts';
import { serve } from '../support/serve.ts';

const w = workspace({ '.qa/profile.yaml': 'browser: none\n', 'task.md': '# Ping\n\n- AC1: It answers.\n' });
afterAll(() => w.close());

async function hook(event, { harness = 'claude', env } = {}) {
  const { exit, stdout, stderr } = await w.qa(['hook', harness], {
    stdin: JSON.stringify({ cwd: w.dir, ...event }),
    env,
  });
  expect({ exit, stderr }).toEqual({ exit: 0, stderr: '' });
  return stdout;
}
const edit = (file_path, agent_type) => ({ hook_event_name: 'PreToolUse', tool_input: { file_path }, agent_type });

test('an edit is denied where the role changes nothing, and a journal is denied to all', async () => {
  const patch = { command: '*** Begin Patch\n*** Update File: src/a.js\n*** Move to: .qa/profile.yaml\n*** End Patch' };
  const engineer = { harness: 'codex', env: { QA_ROLE: 'engineer' } };
  const answers = await Promise.all([
    hook(edit('src/a.js', 'proofmark:qa-manual')),
    hook(edit(join(w.dir, 'src/../.qa/sessions/s/journal-1.jsonl'))),
    hook({ hook_event_name: 'PreToolUse', tool_input: patch }, engineer),
  ]);
  expect(answers.map((answer) => JSON.parse(answer).hookSpecificOutput.permissionDecision)).toEqual([
    'deny',
    'deny',
    'deny',
  ]);
});

test("the user's own edits, an automator's, and an event that cannot be read pass in silence", async () => {
  const answers = await Promise.all([
    hook(edit('src/a.js')),
    hook(edit('src/a.js', 'reviewer')),
    hook(edit('tests/a.spec.ts', 'qa-automator')),
    hook(edit('../scratch.yaml', 'qa-manual')),
    hook({ hook_event_name: 'PreToolUse', tool_input: 7, agent_type: {} }),
  ]);
  expect(answers).toEqual(['', '', '', '', '']);
});

test('the stop hook speaks to the agent whose round is open, once for each state of the journal', async () => {
  const app = await serve((_, response) => response.end('pong'));
  onTestFinished(app.close);
  w.write('.qa/other.jsonl', 'Another chat.');
  w.write('.qa/own.jsonl', (await w.qa(['start', 'task.md', '--base-url', app.url])).stdout);
  const stop = (name, more) =>
    hook({ hook_event_name: 'Stop', transcript_path: join(w.dir, `.qa/${name}.jsonl`), ...more });

  expect(await stop('other')).toBe('');
  expect(await stop('own', { stop_hook_active: true })).toBe('');
  expect(JSON.parse(await stop('own'))).toEqual({ decision: 'block', reason: expect.stringContaining('settle AC1') });
  expect(await stop('own')).toBe('');

  await w.qa(['do', '-'], { stdin: 'scenarios: [{ id: ping, covers: AC1, steps: [{ api: GET /, text: pong }] }]' });
  expect(await stop('own')).toContain('qa submit');
  await w.qa(['submit', '-'], { stdin: 'doubts: []\ngoal: { status: met, text: It answers }' });
  expect(await stop('own')).toBe('');
});
