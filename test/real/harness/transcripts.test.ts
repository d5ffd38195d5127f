import { expect, onTestFinished, test } from 'vitest';
import { readNumbers } from '../../../src/harness/transcripts.ts';
import { HARNESS_NAMES } from '../../support/harnesses.ts';
import { machine } from '../../support/machine.ts';
import { CHAT } from './chat.ts';

const SUMMARY = '<summary><state_snapshot>The work so far.</state_snapshot></summary>';
const FULL = { claude: 990_000, codex: 900_000, opencode: 199_000, gemini: 900_000 };
const version = { qa: 'command', input: { args: ['--version'] } };

/** Three errors, of which one is a retry; an edit that the hook denies; a subagent; a context that overflows. */
const mainSteps = (harness, dir) => [
  version,
  { shell: 'exit 3' },
  { shell: 'exit 3' },
  { qa: 'command', input: { args: ['nonsense'] } },
  { write: `${dir}/.qa/sessions/x/journal-a.jsonl`, content: '{}' },
  { agent: 'qa-manual', prompt: 'Your part.' },
  ...(harness === 'codex' ? [{ tool: 'wait_agent', input: { timeout_ms: 600_000 } }] : []),
  { shell: 'seq 3000', context: FULL[harness] },
];

function expected(served) {
  const sum = (key) => served.reduce((total, { tokens }) => total + tokens[key], 0);
  return {
    requests: served.length,
    tokens: { input: sum('input'), cached: sum('cached'), output: sum('output') },
    peakContext: Math.max(...served.map(({ tokens }) => tokens.input)),
  };
}

test.each(HARNESS_NAMES)(
  'the numbers from %s are what the model served, with a subagent and a compaction',
  async (harness) => {
    const m = await machine(harness);
    onTestFinished(() => m.close());
    // Gemini CLI asks in a chat before it loads a project's subagents, so they go into the user's folder.
    expect((await m.qa(['install', harness, '--user'])).exit).toBe(0);
    const steps = mainSteps(harness, m.dir);
    const calls = steps.length;
    let compacted = false;
    m.model.script = ({ system, prompt, results, tools }) => {
      if (system.includes('# qa-manual')) return { by: 'sub', ...(results.length === 0 ? version : { say: 'Done.' }) };
      if (steps.length > 0) return { by: 'main', ...steps.shift() };
      const summing = harness === 'gemini' ? tools.length === 0 : !compacted && /summary/i.test(prompt.slice(-6000));
      compacted ||= summing;
      return summing ? { by: 'compaction', say: SUMMARY } : { by: 'main', say: 'Done.' };
    };

    const since = new Date().toISOString();
    const chat = await m.run(CHAT[harness], { stdin: 'Begin.' });
    expect(chat.exit, chat.text).toBe(0);
    if (harness === 'gemini') {
      // It compacts only before a message of the user's.
      m.write({ '.gemini/settings.json': '{ "model": { "compressionThreshold": 0.0001 } }' });
      await m.run([...CHAT.gemini, '--resume', 'latest'], { stdin: 'Go on.' });
    }
    expect(compacted).toBe(true);
    expect(m.has('.qa/sessions/x/journal-a.jsonl')).toBe(false);

    const by = (...names) => m.model.served.filter((answer) => names.includes(answer.by));
    const [main, sub, ...others] = await readNumbers({ root: m.dir, env: m.env, since });
    // Gemini CLI writes down no request of a compaction.
    const ofMain = harness === 'gemini' ? by('main') : by('main', 'compaction');
    const counts = { calls, toolErrors: 3, retries: 1, refusals: 1, compactions: 1 };
    expect(main).toMatchObject({ harness, agent: 'main', ...expected(ofMain), ...counts });
    expect(sub).toMatchObject({ agent: 'qa-manual', parent: main.id, ...expected(by('sub')) });
    expect(sub).toMatchObject({
      calls: harness === 'gemini' ? 2 : 1,
      toolErrors: 0,
      retries: 0,
      refusals: 0,
      compactions: 0,
    });
    expect(main.ms).toBeGreaterThan(sub.ms);
    expect(others).toEqual([]);
    expect(await readNumbers({ root: `${m.dir}-other`, env: m.env, since })).toEqual([]);
  },
);
