import { advance } from './advance.ts';
import { type Opening, openRound } from './open-round.ts';
import type { Caller, Turn } from './part.ts';

/** One whole round with no agent: the recorded and the given scenarios run, and the rest is not covered. */
export async function runRound(
  caller: Caller,
  opening: Omit<Opening, 'agent'>,
): Promise<{ turn: Turn; lines: string[] }> {
  const { turn, lines } = await openRound(caller, { ...opening, agent: 'none' });
  return { turn, lines: [...lines, ...(await advance(turn)).lines] };
}
