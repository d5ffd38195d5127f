import { join } from 'node:path';
import type { RoleName } from '../harness.ts';
import { claudeHome } from '../homes.ts';
import { hookSettings } from '../install/hook-settings.ts';
import { jsonSettings } from '../install/json-settings.ts';
import { type Layout, serverCommand } from '../install/layout.ts';
import { ownFile } from '../install/own-file.ts';
import { markdown, skillPieces, spelledRole } from '../install/texts.ts';
import { ACCESS, agentName, SERVER, SUBAGENTS } from '../roles.ts';
import { fileTools } from './tools.ts';

/** A subagent that is offered only its role's tools. `server` is the MCP server's name as Claude Code spells it. */
export function claudeAgent(role: RoleName, program: string[], server: string): string {
  const { body, ...head } = spelledRole(role, program);
  const access = ACCESS[role];
  const engine = access.tools.map((tool) => `mcp__${server}__${tool}`);
  return markdown(
    { ...head, tools: [...engine, ...fileTools(access), ...(access.shell ? ['Bash'] : [])].join(', ') },
    body,
  );
}

export const claudeLayout: Layout = {
  pieces({ base, scope, env, program }) {
    const folder = scope === 'project' ? join(base, '.claude') : claudeHome(env);
    const servers = scope === 'project' ? join(base, '.mcp.json') : join(env.CLAUDE_CONFIG_DIR ?? base, '.claude.json');
    return [
      ...skillPieces(join(folder, 'skills'), program),
      ...SUBAGENTS.map((role) =>
        ownFile(join(folder, `agents/${agentName(role)}.md`), claudeAgent(role, program, SERVER)),
      ),
      jsonSettings(servers, [{ at: ['mcpServers', SERVER], keys: serverCommand(program) }]),
      jsonSettings(join(folder, 'settings.json'), hookSettings('claude', program)),
    ];
  },
  sharesSkills: false,
  permissions: [
    `Claude Code asks before it uses the "${SERVER}" MCP server, which drives the browser. To be asked no more, allow mcp__${SERVER} in /permissions.`,
  ],
  prefix: '/',
};
