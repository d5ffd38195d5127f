import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { readNumbers } from '../../../src/harness/transcripts.ts';
import { HARNESS_NAMES } from '../../support/harnesses.ts';
import { filledTemplate, playRole, roleOf, scenariosFor, TASK } from '../../support/tester.ts';
import { CHAT } from './chat.ts';
import { shopMachine, VERDICTS, verdictsIn } from './shop-machine.ts';

/** How a user calls the skill. Headless, Gemini CLI loads one only when the model asks for it. */
const SKILL = {
  claude: { stdin: `/qa ${TASK}` },
  codex: { stdin: `$qa ${TASK}` },
  opencode: { args: ['--command', 'qa', TASK] },
  gemini: { stdin: `/qa ${TASK}`, first: { tool: 'activate_skill', input: { name: 'qa' } } },
};

describe.each(HARNESS_NAMES)('%s', (harness) => {
  test('completes a round after qa install, and its stop hook speaks once', async () => {
    const m = await shopMachine(harness);
    onTestFinished(() => m.close());
    expect((await m.qa(['install', harness])).exit).toBe(0);
    const { stdin = '', args = [], first } = SKILL[harness];
    const stops = harness !== 'opencode';
    const steps = [
      ...(first ? [first] : []),
      { qa: 'start', input: { task: TASK } },
      ...(stops ? [{ say: 'That will do.' }] : []),
      { qa: 'do', input: { text: scenariosFor() } },
    ];
    let last = {};
    m.model.script = (turn) => {
      last = turn;
      const text = turn.results.length < 8 && filledTemplate(turn.results.at(-1) ?? '');
      return steps.shift() ?? (text ? { qa: 'submit', input: { text } } : { say: 'Done.' });
    };

    const chat = await m.run([...CHAT[harness], ...args], { stdin });
    expect(chat.exit, chat.text).toBe(0);
    expect(last.raw).toContain('# Test a task');
    expect(last.prompt.match(/is not finished\. Due: scenarios/g)?.length ?? 0).toBeLessThanOrEqual(2);
    expect(last.prompt.includes('is not finished. Due: scenarios')).toBe(stops);
    const { json } = await m.qa(['status', '--json']);
    expect(json, last.results.at(-1)).toMatchObject({ round: 1, stage: 'open', verdict: 'fail' });
    expect(verdictsIn(json)).toEqual(VERDICTS);
    expect(readFileSync(join(m.dir, json.report), 'utf8')).toContain('a coupon lowers the total again');
  });

  test('completes a round under qa run, each role a fresh process with its own tools', async () => {
    const m = await shopMachine(harness);
    onTestFinished(() => m.close());
    if (harness === 'gemini') await m.qa(['install', 'gemini']);
    const offered = {};
    m.model.script = (turn) => {
      offered[roleOf(turn)] = turn.tools.join(' ');
      return playRole(turn);
    };
    const since = new Date().toISOString();
    const run = await m.qa(['run', TASK, '--agent', harness, '--json']);
    expect(run.json, run.text).toMatchObject({ round: 1, stage: 'open', verdict: 'fail', stopped: null });
    expect(run.exit).toBe(1);
    expect(verdictsIn(run.json)).toEqual(VERDICTS);
    expect(run.json.findings).toMatchObject([{ id: 'B-1', requirement: 'FR-2', status: 'open' }]);
    expect(run.stderr).toMatch(/qa-manual: started.*qa-manual: do\n.*manager: submit\n.*reviewer: submit\n/s);
    const served = m.model.served.reduce((sum, { tokens }) => sum + tokens.input + tokens.output, 0);
    expect(run.json.spent.tokens).toBe(served);

    const agents = (await readNumbers({ root: m.dir, env: m.env, since })).map(({ agent }) => agent);
    expect(agents.slice(0, 3)).toEqual(['qa-manual', 'manager', 'reviewer']);
    // Codex names no tool to the model until a script asks for it.
    if (harness === 'codex') return;
    expect(offered['qa-manual']).toMatch(/_do\b/);
    expect(offered.reviewer).toMatch(/_submit\b/);
    expect(offered.reviewer).not.toMatch(/_do\b/);
    expect(offered['qa-manual']).not.toMatch(/\b(?:bash|run_shell_command|write|write_file|edit|replace)\b/i);
  });
});
