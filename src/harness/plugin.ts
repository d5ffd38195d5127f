import { readFileSync } from 'node:fs';
import { packagePath } from '../support/package.ts';
import { claudeAgent } from './claude/layout.ts';
import { codexServer } from './codex/layout.ts';
import { hookSettings } from './install/hook-settings.ts';
import { serverCommand } from './install/layout.ts';
import { THROUGH_NPX } from './install/program.ts';
import { skillFiles } from './install/texts.ts';
import { agentName, SERVER, SUBAGENTS } from './roles.ts';

const json = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

/**
 * The plugin for the marketplaces of Claude Code and Codex, by path from the package's root. Neither installs a
 * plugin's dependencies, so it starts the package that npm installed, in the project or globally.
 */
export function pluginFiles(): Record<string, string> {
  const { name, version, description, license } = JSON.parse(readFileSync(packagePath('package.json'), 'utf8'));
  const author = { name: 'Proofmark' };
  const manifest = { name, version, description, license, author };
  const hooks = hookSettings('claude', THROUGH_NPX).map(({ at, item }) => [at.at(-1), [item]]);
  const skills = Object.entries(skillFiles(THROUGH_NPX)).map(([path, text]) => [`plugin/skills/${path}`, text]);
  const agents = SUBAGENTS.map((role) => [
    `plugin/agents/${agentName(role)}.md`,
    claudeAgent(role, THROUGH_NPX, `plugin_${name}_${SERVER}`),
  ]);
  return {
    '.claude-plugin/marketplace.json': json({
      name,
      description,
      owner: author,
      plugins: [{ name, description, source: './plugin' }],
    }),
    'plugin/.claude-plugin/plugin.json': json(manifest),
    'plugin/.codex-plugin/plugin.json': json({ ...manifest, skills: './skills/', mcpServers: './codex.mcp.json' }),
    'plugin/.mcp.json': json({ mcpServers: { [SERVER]: serverCommand(THROUGH_NPX) } }),
    'plugin/codex.mcp.json': json({ mcpServers: { [SERVER]: codexServer(THROUGH_NPX, []) } }),
    'plugin/hooks/hooks.json': json({ hooks: Object.fromEntries(hooks) }),
    ...Object.fromEntries([...skills, ...agents]),
  };
}
