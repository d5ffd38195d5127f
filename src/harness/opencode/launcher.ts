import { parse } from 'jsonc-parser';
import type { Launcher, Row, Signal } from '../launcher.ts';
import { SERVER } from '../roles.ts';
import { opencodeServer } from './layout.ts';
import { denials } from './permission.ts';
import { isRefusal, tokensOf } from './transcript.ts';

const AGENT = 'proofmark';

function call({ tool = '', state = {} }: Row): Signal[] {
  const called: Signal = { kind: 'call', tool: tool.replace(`${SERVER}_`, '') };
  return isRefusal(state) ? [called, { kind: 'refused', cause: `its settings do not allow ${tool}` }] : [called];
}

export const opencodeLauncher: Launcher = {
  title: 'opencode',
  package: 'opencode-ai',
  prices: true,
  command({ access, model, program, env }) {
    const given: Row = parse(env.OPENCODE_CONFIG_CONTENT ?? '{}') ?? {};
    // Headless, a question ends the run, while after a denial the role goes on.
    const permission = { ...denials(access), external_directory: 'deny' };
    const settings = {
      ...given,
      mcp: { ...given.mcp, [SERVER]: { ...opencodeServer(program), enabled: access.tools.length > 0 } },
      agent: { ...given.agent, [AGENT]: { mode: 'primary', permission } },
    };
    return {
      // Without a title it spends a request on making one.
      args: ['run', '--format', 'json', '--title', 'Proofmark', '--agent', AGENT, ...(model ? ['--model', model] : [])],
      env: { OPENCODE_CONFIG_CONTENT: JSON.stringify(settings) },
    };
  },
  read({ type, part = {}, error = {} }) {
    if (type === 'tool_use') return call(part);
    if (type === 'text') return [{ kind: 'text', text: part.text }];
    if (type === 'error') return [{ kind: 'model-error', cause: error.data?.message ?? error.name ?? 'an error' }];
    if (type !== 'step_finish') return [];
    const { input, output } = tokensOf(part.tokens ?? {});
    return [{ kind: 'spend', key: part.id, tokens: input + output, usd: part.cost }];
  },
};
