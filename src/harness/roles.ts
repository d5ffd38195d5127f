import type { RoleName } from './harness.ts';

/** The name under which every harness knows `qa mcp`. */
export const SERVER = 'qa';

export const TOOLS = ['start', 'next', 'do', 'look', 'submit', 'command'] as const;
export type ToolName = (typeof TOOLS)[number];

/** What a role may use. The lease limits what the engine records; this limits what the harness offers. */
export interface Access {
  tools: readonly ToolName[];
  /** What the `command` tool runs for it. Every command where this is left out. */
  commands?: readonly string[];
  files: 'none' | 'read' | 'edit';
  /** Whether it gets a shell, as far as the user's own settings allow one. */
  shell: boolean;
}

const TESTING: ToolName[] = ['next', 'do', 'look', 'submit', 'command'];
const LIVE = ['open', 'click', 'fill', 'see', 'api', 'shot', 'keep', 'status', 'help'];

export const ACCESS: Record<RoleName, Access> = {
  manager: { tools: TOOLS, commands: [...LIVE, 'task', 'check', 'automate'], files: 'read', shell: false },
  'qa-manual': { tools: TESTING, commands: LIVE, files: 'read', shell: false },
  'qa-analyst': { tools: ['next', 'submit'], files: 'none', shell: false },
  'qa-automator': { tools: TESTING, commands: [...LIVE, 'automate', 'export', 'prove'], files: 'edit', shell: true },
  reviewer: { tools: ['next', 'submit'], files: 'read', shell: false },
  engineer: { tools: [], files: 'edit', shell: true },
};

/** The roles that a chat starts as subagents. */
export const SUBAGENTS = ['qa-manual', 'qa-analyst', 'qa-automator', 'reviewer'] as const satisfies RoleName[];

/** A role's name in a harness, where the user may have a `reviewer` of their own. */
export const agentName = (role: RoleName): string => (role.startsWith('qa-') ? role : `qa-${role}`);

/** The role behind an agent's name, which a plugin may have prefixed. */
export function roleOf(name: string | undefined): RoleName | undefined {
  return (Object.keys(ACCESS) as RoleName[]).find((role) => agentName(role) === name?.split(':').at(-1));
}
