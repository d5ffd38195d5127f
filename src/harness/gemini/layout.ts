import { join } from 'node:path';
import type { RoleName } from '../harness.ts';
import { geminiHome } from '../homes.ts';
import { hookSettings } from '../install/hook-settings.ts';
import { jsonSettings } from '../install/json-settings.ts';
import { CALL_SECONDS, type Layout, serverCommand } from '../install/layout.ts';
import { ownFile } from '../install/own-file.ts';
import { markdown, spelledRole } from '../install/texts.ts';
import { ACCESS, agentName, SERVER, SUBAGENTS } from '../roles.ts';
import { fileTools, SHELL } from './tools.ts';

function agent(role: RoleName, program: string[]): string {
  const { body, ...head } = spelledRole(role, program);
  const access = ACCESS[role];
  const engine = access.tools.map((tool) => `mcp_${SERVER}_${tool}`);
  const tools = [...engine, ...fileTools(access), ...(access.shell ? [SHELL] : [])];
  return markdown({ ...head, tools, max_turns: 100, timeout_mins: 60 }, body);
}

/** The MCP server's entry. Gemini CLI may withhold a variable that is not named. `qa run` uses this entry too. */
const geminiServer = (program: string[], variables: string[]) => ({
  ...serverCommand(program),
  timeout: CALL_SECONDS * 1000,
  env: Object.fromEntries([...variables, 'QA_ROLE', 'QA_LEASE'].map((name) => [name, `$${name}`])),
});

export const geminiLayout: Layout = {
  pieces({ base, scope, env, program, variables }) {
    const folder = scope === 'project' ? join(base, '.gemini') : geminiHome(env);
    const server = { at: ['mcpServers', SERVER], keys: geminiServer(program, variables) };
    return [
      ...SUBAGENTS.map((role) => ownFile(join(folder, `agents/${agentName(role)}.md`), agent(role, program))),
      jsonSettings(join(folder, 'settings.json'), [server, ...hookSettings('gemini', program)]),
    ];
  },
  sharesSkills: true,
  permissions: [
    `Gemini CLI starts the "${SERVER}" MCP server, which drives the browser, only in a folder that you trust, and asks before each of its tools.`,
  ],
  prefix: '/',
};
