import { readNumbers } from '../../harness/transcripts.ts';
import type { RoundNumbers } from '../../session/learning.ts';
import { eventsOf, type SessionState } from '../../session/state.ts';
import type { Env } from '../../support/paths.ts';

/** What the last round has cost so far. */
export async function numbersOf(state: SessionState, root: string, env: Env): Promise<RoundNumbers> {
  const { round } = state;
  const runs = eventsOf(state, 'scenario-ran', round);
  return {
    ms: Math.max(0, Date.now() - Date.parse(round.openedAt)),
    runs: runs.length,
    replayed: runs.filter(({ data }) => data.by === 'replay').length,
    explored: round.explored.length,
    agents: round.agent === 'none' ? [] : await readNumbers({ root, env, since: round.openedAt }),
  };
}
