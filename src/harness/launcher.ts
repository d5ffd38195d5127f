import type { Env } from '../support/paths.ts';
import type { Trace } from './numbers.ts';
import type { Access } from './roles.ts';

/** What a harness is told when it is started for one role. */
export interface Launch {
  access: Access;
  model?: string;
  usd?: number;
  env: Env;
  /** The words that start Proofmark, and the variables that its MCP server is to get. */
  program: string[];
  variables: string[];
  /** A folder for files that this one process needs. */
  scratch: string;
}

/** What a line of a harness's output means. */
export type Signal =
  | { kind: 'session'; id: string }
  | { kind: 'call'; tool: string }
  | { kind: 'text'; text: string; continues?: boolean }
  /** Spend under one key replaces what was told under it before. `total` replaces all. */
  | { kind: 'spend'; key: string; tokens: number; usd?: number }
  | { kind: 'refused' | 'model-error' | 'over-budget'; cause: string };

/** Output and transcripts are formats that their makers change, so nothing in a row is taken for granted. */
// biome-ignore lint/suspicious/noExplicitAny: see above
export type Row = Record<string, any>;

/** How one harness runs headless. The prompt goes to its stdin. */
export interface Launcher {
  title: string;
  package: string;
  /** Whether it says what a run costs in dollars. */
  prices: boolean;
  /** What it needs, beside its program, to reach the engine in this project. */
  lacks?(root: string, env: Env): string | undefined;
  command(launch: Launch): { args: string[]; env?: Env };
  read(row: Row): Signal[];
  /** Its transcripts, for a harness whose output tells the tokens only at the end. */
  traces?(root: string, env: Env, since: number): Trace[];
  /** The refusal that its stderr tells of, with what would allow it. */
  refusal?(stderr: string): string | undefined;
}
