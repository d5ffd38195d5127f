import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { RoleName } from '../harness.ts';
import { opencodeHome } from '../homes.ts';
import { jsonSettings } from '../install/json-settings.ts';
import { CALL_SECONDS, type Layout } from '../install/layout.ts';
import { ownFile } from '../install/own-file.ts';
import { markdown, spelledRole } from '../install/texts.ts';
import { ACCESS, agentName, SERVER, SUBAGENTS } from '../roles.ts';
import { denials } from './permission.ts';

function agent(role: RoleName, program: string[]): string {
  const { body, description } = spelledRole(role, program);
  return markdown({ description, mode: 'subagent', permission: denials(ACCESS[role]) }, body);
}

/** opencode has plugins where the others have hooks. This one asks `qa hook` before a file is changed. */
const plugin = (program: string[]): string => `import { spawnSync } from 'node:child_process';

const [program, ...args] = ${JSON.stringify([...program, 'hook', 'opencode'])};

export const Proofmark = async ({ directory }) => ({
  'tool.execute.before': async ({ tool }, output) => {
    if (!['edit', 'write', 'apply_patch'].includes(tool)) return;
    const input = JSON.stringify({ hook_event_name: 'PreToolUse', cwd: directory, tool_input: output.args });
    const { stdout } = spawnSync(program, args, { cwd: directory, input, encoding: 'utf8' });
    if (stdout?.startsWith('{')) throw new Error('Denied by a hook: ' + JSON.parse(stdout).reason);
  },
});`;

export const opencodeServer = (program: string[]) => ({
  type: 'local',
  command: [...program, 'mcp'],
  timeout: CALL_SECONDS * 1000,
});

export const opencodeLayout: Layout = {
  pieces({ base, scope, env, program }) {
    const top = scope === 'project' ? base : opencodeHome(env);
    const folder = scope === 'project' ? join(base, '.opencode') : top;
    const settings = join(top, existsSync(join(top, 'opencode.jsonc')) ? 'opencode.jsonc' : 'opencode.json');
    return [
      ...SUBAGENTS.map((role) => ownFile(join(folder, `agents/${agentName(role)}.md`), agent(role, program))),
      ownFile(join(folder, 'plugins/proofmark.js'), plugin(program)),
      jsonSettings(settings, [{ at: ['mcp', SERVER], keys: opencodeServer(program) }]),
    ];
  },
  sharesSkills: true,
  permissions: [],
  prefix: '/',
};
