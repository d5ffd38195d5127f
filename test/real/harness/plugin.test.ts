import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { CLI, ROOT } from '../../support/cli.ts';
import { machine } from '../../support/machine.ts';
import { CHAT } from './chat.ts';

const PLUGINS = {
  claude: {
    add: ['install', 'proofmark@proofmark'],
    chat: ['claude', '-p', '--permission-mode', 'dontAsk', '--allowedTools', 'mcp__plugin_proofmark_qa,Write'],
    prompt: '/proofmark:qa the ticket',
    call: { tool: 'mcp__plugin_proofmark_qa__command' },
  },
  codex: {
    add: ['add', 'proofmark@proofmark'],
    chat: CHAT.codex.map((word) => word.replace('mcp_servers.qa', 'plugins.proofmark@proofmark.mcp_servers.qa')),
    prompt: '$proofmark:qa the ticket',
    call: { qa: 'command' },
  },
};

test.each(Object.keys(PLUGINS))(
  '%s installs the package as a plugin, and gets its skill, server and hook',
  async (harness) => {
    const { add, chat, prompt, call } = PLUGINS[harness];
    const m = await machine(harness, { files: { 'package.json': '{}' } });
    onTestFinished(() => m.close());
    mkdirSync(join(m.dir, 'node_modules/.bin'), { recursive: true });
    symlinkSync(CLI, join(m.dir, 'node_modules/.bin/proofmark'));
    const commands = [['marketplace', 'add', ROOT], add];
    if (harness === 'claude')
      commands.push(...[ROOT, join(ROOT, 'plugin')].map((path) => ['validate', path, '--strict']));
    for (const words of commands) {
      const { exit, text } = await m.run([harness, 'plugin', ...words]);
      expect(exit, text).toBe(0);
    }

    const steps = [
      { ...call, input: { args: ['install', 'generic'] } },
      { write: `${m.dir}/.qa/sessions/x/journal-a.jsonl`, content: '{}' },
    ];
    let last = {};
    m.model.script = (turn) => {
      last = turn;
      return steps[turn.results.length] ?? { say: 'Done.' };
    };
    const { exit, text } = await m.run(chat, { stdin: prompt });
    expect(exit, text).toBe(0);
    expect(last.prompt).toContain('# Test a task');
    // The server works in the project, and not in the plugin's folder.
    expect(m.has('AGENTS.md'), last.results[0]).toBe(true);
    expect(last.results[1]).toContain('is a journal');
  },
);
