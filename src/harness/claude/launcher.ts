import { serverCommand } from '../install/layout.ts';
import type { Launcher, Row, Signal } from '../launcher.ts';
import { SERVER } from '../roles.ts';
import { fileTools } from './tools.ts';
import { tokensOf, totalOf } from './transcript.ts';

const ENGINE_TOOL = `mcp__${SERVER}__`;

function opening({ session_id, mcp_servers = [], tools = [] }: Row): Signal[] {
  const offered = tools.some((name: string) => name.startsWith(ENGINE_TOOL));
  const withheld = !offered && mcp_servers.some(({ name, status }: Row) => name === SERVER && status !== 'pending');
  const cause = `its settings withhold the ${ENGINE_TOOL}* tools`;
  return [{ kind: 'session', id: session_id }, ...(withheld ? [{ kind: 'refused' as const, cause }] : [])];
}

function message({ id, usage, content = [] }: Row): Signal[] {
  const { input, output } = tokensOf(usage ?? {});
  const calls = content.filter((block: Row) => block.type === 'tool_use');
  return [
    { kind: 'spend', key: id, tokens: input + output },
    ...calls.map(({ name }: Row) => ({ kind: 'call', tool: name.replace(ENGINE_TOOL, '') })),
  ];
}

/** A failed run may still say `subtype: "success"`, and only `modelUsage` counts every request. */
function result(row: Row): Signal[] {
  const { input, output } = totalOf(row.modelUsage);
  const denied = (row.permission_denials ?? []).map(({ tool_name }: Row): Signal => {
    return { kind: 'refused', cause: `its settings deny ${tool_name}` };
  });
  const text = row.result ?? row.errors?.join(' ') ?? row.subtype;
  const failure = row.subtype === 'error_max_budget_usd' ? 'over-budget' : 'model-error';
  return [
    { kind: 'spend', key: 'total', tokens: input + output, usd: row.total_cost_usd },
    ...denied,
    row.is_error ? { kind: failure, cause: text } : { kind: 'text', text },
  ];
}

export const claudeLauncher: Launcher = {
  title: 'Claude Code',
  package: '@anthropic-ai/claude-code',
  prices: true,
  command({ access, model, usd, program }) {
    const servers = access.tools.length > 0 ? { [SERVER]: serverCommand(program) } : {};
    const offered = [...fileTools(access), ...(access.shell ? ['Bash'] : [])];
    // Reading the project needs no rule, and a rule for Read would open every other file too.
    const allowed = [`mcp__${SERVER}`, ...(access.files === 'edit' ? ['Edit(./**)'] : [])];
    return {
      args: [
        ...['-p', '--output-format', 'stream-json', '--verbose', '--permission-mode', 'dontAsk'],
        ...['--strict-mcp-config', '--mcp-config', JSON.stringify({ mcpServers: servers })],
        ...[
          '--tools',
          offered.join(),
          '--allowedTools',
          allowed.join(),
          '--disallowedTools',
          'Edit(./.qa/**),Read(./.qa/*.env)',
        ],
        ...(model ? ['--model', model] : []),
        ...(usd === undefined ? [] : ['--max-budget-usd', String(usd)]),
      ],
    };
  },
  read(row) {
    if (row.type === 'system' && row.subtype === 'init') return opening(row);
    if (row.type === 'assistant') return message(row.message ?? {});
    return row.type === 'result' ? result(row) : [];
  },
};
