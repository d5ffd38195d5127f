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

export type Tokens = AgentNumbers['tokens'];

/** One thing that an agent did, at a time in milliseconds. `call` tells one tool call from another. */
export type Act = { at: number } & (
  | { kind: 'prompt' | 'compaction' }
  /** `unlisted` is what the harness counted in its total, and wrote down for no request. */
  | { kind: 'request' | 'unlisted'; tokens: Tokens }
  | { kind: 'call'; call: string; outcome: 'ok' | 'error' | 'refused' }
);

/** One agent's transcript, in the terms that all harnesses share. */
export type Trace = Pick<AgentNumbers, 'harness' | 'id' | 'agent' | 'parent'> & { acts: Act[] };

/** The numbers of what an agent did since a time. Nothing if it made no request then. */
export function numbersOf({ acts: all, ...agent }: Trace, since: number): AgentNumbers | undefined {
  const acts = all.filter(({ at }) => at >= since).sort((a, b) => a.at - b.at);
  const requests = acts.flatMap((act) => (act.kind === 'request' ? [act.tokens] : []));
  const calls = acts.filter((act) => act.kind === 'call');
  const [first, last] = [acts[0], acts.at(-1)];
  if (!first || !last || requests.length === 0) return undefined;
  return {
    ...agent,
    startedAt: new Date(first.at).toISOString(),
    ms: last.at - first.at,
    requests: requests.length,
    calls: calls.length,
    tokens: tokensIn(acts),
    peakContext: Math.max(...requests.map(({ input }) => input)),
    toolErrors: calls.filter(({ outcome }) => outcome === 'error').length,
    refusals: calls.filter(({ outcome }) => outcome === 'refused').length,
    retries: calls.filter(({ call }, index) => calls[index - 1]?.call === call && calls[index - 1]?.outcome !== 'ok')
      .length,
    compactions: acts.filter(({ kind }) => kind === 'compaction').length,
  };
}

export function tokensIn(acts: Act[]): Tokens {
  const sum = (key: keyof Tokens): number =>
    acts.reduce((total, act) => total + ('tokens' in act ? act.tokens[key] : 0), 0);
  return { input: sum('input'), cached: sum('cached'), output: sum('output') };
}
