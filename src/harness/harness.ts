export const HARNESSES = ['claude', 'codex', 'opencode', 'gemini'] as const;
export type HarnessName = (typeof HARNESSES)[number];

/** Who a fresh process can be. `manager` does what the user's own agent does in a chat. */
export type RoleName = 'manager' | 'qa-manual' | 'qa-analyst' | 'qa-automator' | 'reviewer' | 'engineer';
