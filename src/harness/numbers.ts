import type { HarnessName } from './harness.ts';

/** What one agent cost, read from its harness's transcript. A subagent has its own row, and is not in its parent's. */
export interface AgentNumbers {
  harness: HarnessName;
  id: string;
  /** The role or subagent type, or `main`. */
  agent: string;
  parent?: string;
  startedAt: string;
  ms: number;
  /** Model requests that were answered. */
  requests: number;
  /** Tool calls. */
  calls: number;
  /** Summed over the requests. `input` includes `cached`; `output` includes reasoning. */
  tokens: { input: number; cached: number; output: number };
  /** The largest input of one request. */
  peakContext: number;
  /** Calls that failed or exited non-zero, refusals apart. */
  toolErrors: number;
  /** Calls that a permission or a hook denied. */
  refusals: number;
  /** Calls that repeat, unchanged, the failed call before them. */
  retries: number;
  compactions: number;
}
