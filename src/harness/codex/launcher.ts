import type { Launcher, Row, Signal } from '../launcher.ts';
import { SERVER } from '../roles.ts';
import { codexServer } from './layout.ts';
import { codexTraces, REFUSAL } from './transcript.ts';

function finished(item: Row): Signal[] {
  if (item.type === 'agent_message') return [{ kind: 'text', text: item.text }];
  const error = String(item.error?.message ?? '');
  const refused = item.type === 'mcp_tool_call' && REFUSAL.test(error);
  return refused ? [{ kind: 'refused', cause: `${item.tool}: ${error}` }] : [];
}

export const codexLauncher: Launcher = {
  title: 'Codex',
  package: '@openai/codex',
  prices: false,
  command({ access, model, program, variables }) {
    const server = {
      ...codexServer(program, variables),
      enabled: access.tools.length > 0,
      required: true,
      default_tools_approval_mode: 'approve',
    };
    const settings = Object.entries(server).map(
      ([key, value]) => `mcp_servers.${SERVER}.${key}=${JSON.stringify(value)}`,
    );
    return {
      args: [
        ...['exec', '--json', '--sandbox', access.files === 'edit' ? 'workspace-write' : 'read-only'],
        ...['approval_policy="never"', ...settings].flatMap((setting) => ['-c', setting]),
        // Codex reads files through its shell.
        ...(access.files === 'none' ? ['--disable', 'shell_tool'] : []),
        ...(model ? ['--model', model] : []),
        '-',
      ],
    };
  },
  // An item of type `error` may be a mere warning; only `turn.failed` is a failure.
  read({ type, item = {}, thread_id, usage = {}, error }) {
    if (type === 'thread.started') return [{ kind: 'session', id: thread_id }];
    if (type === 'item.started') return [{ kind: 'call', tool: item.tool ?? item.type }];
    if (type === 'item.completed') return finished(item);
    if (type === 'turn.failed') return [{ kind: 'model-error', cause: error?.message ?? 'the turn failed' }];
    const tokens = (usage.input_tokens ?? 0) + (usage.output_tokens ?? 0);
    return type === 'turn.completed' ? [{ kind: 'spend', key: 'total', tokens }] : [];
  },
  traces: codexTraces,
  refusal: (stderr) =>
    /not inside a trusted directory/i.test(stderr)
      ? 'it works only in a git repository or a trusted folder'
      : undefined,
};
