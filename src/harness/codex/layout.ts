import { join } from 'node:path';
import { stringify } from 'smol-toml';
import type { RoleName } from '../harness.ts';
import { codexHome } from '../homes.ts';
import { hookSettings } from '../install/hook-settings.ts';
import { jsonSettings } from '../install/json-settings.ts';
import { CALL_SECONDS, type Layout, serverCommand } from '../install/layout.ts';
import { ownFile } from '../install/own-file.ts';
import { spelledRole } from '../install/texts.ts';
import { tomlServer } from '../install/toml-server.ts';
import { agentName, SERVER, SUBAGENTS } from '../roles.ts';

function agent(role: RoleName, program: string[]): string {
  const { body, ...head } = spelledRole(role, program);
  return stringify({ ...head, developer_instructions: body });
}

const OWN_VARIABLES = ['QA_HOME', 'QA_BROWSER', 'PLAYWRIGHT_BROWSERS_PATH', 'DISPLAY'];

/** The MCP server's table. Codex hands a server only the variables that are named. */
export const codexServer = (program: string[], variables: string[]) => ({
  ...serverCommand(program),
  env_vars: [...new Set([...variables, ...OWN_VARIABLES])],
  startup_timeout_sec: 120,
  tool_timeout_sec: CALL_SECONDS,
});

export const codexLayout: Layout = {
  pieces({ base, scope, env, program, variables }) {
    const folder = scope === 'project' ? join(base, '.codex') : codexHome(env);
    return [
      ...SUBAGENTS.map((role) => ownFile(join(folder, `agents/${agentName(role)}.toml`), agent(role, program))),
      tomlServer(join(folder, 'config.toml'), codexServer(program, variables)),
      jsonSettings(join(folder, 'hooks.json'), hookSettings('codex', program)),
    ];
  },
  sharesSkills: true,
  permissions: [
    "Codex reads a project's settings only once you trust the project, and runs hooks only once you trust them in /hooks.",
    `Its sandbox lets no command reach the application, so a round goes through the "${SERVER}" MCP server, which runs outside it. To be asked no more, add default_tools_approval_mode = "approve" to [mcp_servers.${SERVER}].`,
  ],
  prefix: '$',
};
