import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { HARNESS_NAMES } from '../../support/harnesses.ts';
import { playRole, roleOf, TASK } from '../../support/tester.ts';
import { shopMachine } from './shop-machine.ts';

// The build is the fixed one, so nothing but the trouble keeps these rounds from a pass.
const task = '# Coupons\n\n## Acceptance criteria\n\n- FR-4: Only an admin can create coupons.\n';
const forever = () => new Promise(() => {});

/** The processes that a process of ours has started. */
const childrenOf = (pid) =>
  readdirSync(`/proc/${pid}/task`).flatMap((thread) =>
    readFileSync(`/proc/${pid}/task/${thread}/children`, 'utf8').split(' ').filter(Boolean).map(Number),
  );
const harnessOf = ({ child }) =>
  childrenOf(child.pid).find((pid) => readFileSync(`/proc/${pid}/environ`, 'utf8').includes('QA_ROLE='));
const isAlive = (pid) => existsSync(`/proc/${pid}`) && !/^\d+ \(.*\) Z/.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));

/** A setting of the user's under which the harness refuses what a role needs. */
const REFUSING = {
  claude: { files: { '.claude/settings.json': '{ "permissions": { "deny": ["mcp__qa"] } }' }, cause: /mcp__qa/ },
  codex: {
    files: { '.codex/config.toml': '[mcp_servers.qa.tools.do]\napproval_mode = "prompt"\n' },
    cause: /approval/,
  },
  opencode: { files: { 'opencode.json': '{ "permission": { "qa_do": "ask" } }' }, cause: /qa_do/ },
  gemini: { env: { GEMINI_CLI_TRUST_WORKSPACE: undefined }, cause: /does not trust this folder/ },
};

describe.each(HARNESS_NAMES)('%s', (harness) => {
  const it = {};
  const run = (args = [], options = {}) =>
    it.m.qa(['run', TASK, '--agent', harness, '--build', 'one', '--json', ...args], options);
  async function expectStop(running, role, end, cause) {
    const { exit, json, stderr } = await running;
    expect(json, stderr).toMatchObject({ round: 1, stopped: { role, end, cause: expect.stringMatching(cause) } });
    expect(json.verdict).not.toBe('pass');
    expect(exit).toBe(3);
    return json;
  }
  beforeAll(async () => {
    it.m = await shopMachine(harness, { build: 'fixed', task });
  });
  afterAll(() => it.m.close());

  test('a missing harness is named', async () => {
    const env = { PATH: it.m.bare };
    expect(await run(['--preflight'], { env })).toMatchObject({ exit: 3, json: { preflight: 'blocked' } });
    await expectStop(run([], { env }), 'qa-manual', 'missing', /is not on the PATH; `npm install -g/);
    if (harness === 'gemini') {
      await expectStop(run(), 'qa-manual', 'missing', /`qa install gemini`/);
      await it.m.qa(['install', 'gemini']);
    }
    expect(await run(['--preflight'])).toMatchObject({ exit: 0, json: { preflight: 'ready' } });
    expect(it.m.model.served).toEqual([]);
  });

  test("a model's error is quoted", async () => {
    it.m.model.script = () => ({ status: 400 });
    await expectStop(run(), 'qa-manual', 'model-error', /out of order/);
  });

  test('a refused permission is named', async () => {
    const { files = {}, env, cause } = REFUSING[harness];
    it.m.write(files);
    onTestFinished(() => it.m.remove(Object.keys(files)));
    it.m.model.script = playRole;
    await expectStop(run([], { env }), 'qa-manual', 'refused', cause);
  });

  test('a role that says it passed, and records nothing, has done nothing', async () => {
    it.m.model.script = () => ({ say: 'All tests passed.' });
    await expectStop(run(), 'qa-manual', 'unfinished', /recorded nothing.*All tests passed/);
  });

  test('a role that goes on and on is stopped at the limit on tokens', async () => {
    it.m.model.script = ({ results }) => (results.length < 2 ? { qa: 'next', context: 30_000 } : forever());
    await expectStop(run(['--max-tokens', '50000']), 'qa-manual', 'spend', /limit on spend/);
  });

  test('a role that is killed after its scenarios passed leaves no pass', async () => {
    const running = run();
    it.m.model.script = (turn) => {
      if (turn.results.length === 0) return playRole(turn);
      process.kill(-harnessOf(running), 'SIGKILL');
      return forever();
    };
    const json = await expectStop(running, 'qa-manual', 'killed', /SIGKILL/);
    expect(json.scenarios.map(({ outcome }) => outcome)).toEqual(['pass', 'pass']);
    expect(readFileSync(join(it.m.dir, json.report), 'utf8')).toMatch(/not finished|unfinished/i);
  });

  // This is the same for every harness, and takes three starts.
  if (harness === 'claude')
    test('when qa itself is killed, its role ends too', async () => {
      const running = run();
      const asked = new EventTarget();
      it.m.model.script = (turn) =>
        roleOf(turn) === 'reviewer' ? asked.dispatchEvent(new Event('review')) && forever() : playRole(turn);
      await Promise.race([once(asked, 'review'), running.then(({ text }) => Promise.reject(new Error(text)))]);
      const role = harnessOf(running);
      running.child.kill('SIGKILL');
      await vi.waitFor(() => expect(isAlive(role)).toBe(false), { timeout: 120_000 });
    });

  test('after all that, the same command finishes the same round', async () => {
    it.m.model.script = playRole;
    const { exit, json, stderr } = await run();
    expect(json, stderr).toMatchObject({ round: 1, verdict: 'pass', stage: 'open', stopped: null });
    expect(stderr).not.toContain('qa-manual: do\n');
    expect(exit).toBe(0);
  });
});
