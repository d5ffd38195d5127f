import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'jsonc-parser';
import { stringify } from 'smol-toml';
import { readText } from '../../support/files.ts';
import { geminiHome } from '../homes.ts';
import type { Launch, Launcher, Row } from '../launcher.ts';
import { geminiServer } from './layout.ts';
import { fileTools, SHELL } from './tools.ts';
import { geminiTraces, REFUSAL } from './transcript.ts';

/** Not the installed server's name: that entry would win over this one, and it is not told the lease. */
const SERVER = 'proofmark';

const SYSTEM_FOLDERS: Record<string, string> = {
  darwin: '/Library/Application Support/GeminiCli',
  win32: 'C:\\ProgramData\\gemini-cli',
};

const settingsIn = (path: string): Row => (existsSync(path) ? (parse(readText(path)) ?? {}) : {});

/** The lowest layer of settings, which is the only one that a variable can point elsewhere without hiding a rule. */
function defaults({ access, program, variables, env }: Launch): Row {
  const system = join(SYSTEM_FOLDERS[process.platform] ?? '/etc/gemini-cli', 'system-defaults.json');
  const given = settingsIn(env.GEMINI_CLI_SYSTEM_DEFAULTS_PATH ?? system);
  const ours = access.tools.length > 0 ? { [SERVER]: geminiServer(program, variables) } : {};
  return { ...given, mcpServers: { ...given.mcpServers, ...ours } };
}

/** `--policy` replaces the user's own rules, so they are named again. */
function userPolicies({ env }: Launch): string[] {
  const home = geminiHome(env);
  return [join(home, 'policies'), ...(settingsIn(join(home, 'settings.json')).policyPaths ?? [])];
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
  command(launch) {
    const { model, scratch } = launch;
    const [settings, rules] = [join(scratch, 'settings.json'), join(scratch, 'policy.toml')];
    writeFileSync(settings, JSON.stringify(defaults(launch)));
    writeFileSync(rules, policy(launch));
    return {
      args: [
        ...['--output-format', 'stream-json', '--allowed-mcp-server-names', SERVER],
        ...[rules, ...userPolicies(launch)].flatMap((path) => ['--policy', path]),
        ...(model ? ['--model', model] : []),
      ],
      env: { GEMINI_CLI_SYSTEM_DEFAULTS_PATH: settings },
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
