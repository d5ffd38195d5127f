import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'jsonc-parser';
import { stringify } from 'smol-toml';
import { readText } from '../../support/files.ts';
import { geminiHome } from '../homes.ts';
import { isOurs } from '../install/program.ts';
import type { Launch, Launcher, Row } from '../launcher.ts';
import { SERVER } from '../roles.ts';
import { fileTools, SHELL } from './tools.ts';
import { geminiTraces, REFUSAL } from './transcript.ts';

const settingsIn = (folder: string): Row => {
  const path = join(folder, 'settings.json');
  return existsSync(path) ? (parse(readText(path)) ?? {}) : {};
};

/** `--policy` replaces the user's own rules, so they are named again. */
function userPolicies({ env }: Launch): string[] {
  const home = geminiHome(env);
  return [join(home, 'policies'), ...(settingsIn(home).policyPaths ?? [])];
}

/** The role's tools, and no others. A shell stays as the user's own rules have it. */
function policy({ access }: Launch): string {
  const all = fileTools({ ...access, files: 'edit' });
  const offered = fileTools(access);
  const withheld = [...all.filter((tool) => !offered.includes(tool)), ...(access.shell ? [] : [SHELL])];
  const others = ['read_many_files', 'invoke_agent', 'web_fetch', 'google_web_search', 'activate_skill'];
  const rule = [
    { mcpName: SERVER, toolName: '*', decision: 'allow', priority: 0 },
    ...(offered.length > 0 ? [{ toolName: offered, decision: 'allow', priority: 0 }] : []),
    { toolName: [...withheld, ...others], decision: 'deny', priority: 999 },
  ];
  return stringify({ rule });
}

export const geminiLauncher: Launcher = {
  title: 'Gemini CLI',
  package: '@google/gemini-cli',
  prices: false,
  // It has no flag that adds an MCP server.
  lacks: (root, env) =>
    [join(root, '.gemini'), geminiHome(env)].some((folder) => isOurs(settingsIn(folder).mcpServers?.[SERVER]))
      ? undefined
      : 'Gemini CLI takes the MCP server only from its settings; `qa install gemini` adds it',
  command(launch) {
    const { model, scratch } = launch;
    const rules = join(scratch, 'policy.toml');
    writeFileSync(rules, policy(launch));
    return {
      args: [
        ...['--output-format', 'stream-json', '--allowed-mcp-server-names', SERVER],
        ...[rules, ...userPolicies(launch)].flatMap((path) => ['--policy', path]),
        ...(model ? ['--model', model] : []),
      ],
    };
  },
  read({ type, session_id, role, content, tool_name = '', status, error, stats }) {
    if (type === 'init') return [{ kind: 'session', id: session_id }];
    if (type === 'message' && role === 'assistant') return [{ kind: 'text', text: content, continues: true }];
    if (type === 'tool_use') return [{ kind: 'call', tool: tool_name.replace(`mcp_${SERVER}_`, '') }];
    if (type === 'tool_result' && REFUSAL.test(error?.message ?? ''))
      return [{ kind: 'refused', cause: error.message }];
    if (type !== 'result') return [];
    if (status === 'error') return [{ kind: 'model-error', cause: error?.message ?? 'an error' }];
    return [{ kind: 'spend', key: 'total', tokens: stats?.total_tokens ?? 0 }];
  },
  traces: geminiTraces,
  refusal: (stderr) =>
    /not running in a trusted directory/i.test(stderr)
      ? 'it does not trust this folder; trust it in a chat, or set GEMINI_CLI_TRUST_WORKSPACE=true'
      : undefined,
};
