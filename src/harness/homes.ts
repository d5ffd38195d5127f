import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Env } from '../support/paths.ts';

// Where each harness keeps the user's settings and its transcripts.

export const homeOf = (env: Env): string => env.HOME ?? homedir();
export const claudeHome = (env: Env): string => env.CLAUDE_CONFIG_DIR ?? join(homeOf(env), '.claude');
export const codexHome = (env: Env): string => env.CODEX_HOME ?? join(homeOf(env), '.codex');
export const geminiHome = (env: Env): string => join(env.GEMINI_CLI_HOME ?? homeOf(env), '.gemini');
export const opencodeHome = (env: Env): string => join(env.XDG_CONFIG_HOME ?? join(homeOf(env), '.config'), 'opencode');
