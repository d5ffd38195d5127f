import type { Wording } from '../../../session/events.ts';
import { wordingOf } from '../../../session/failure.ts';
import { claimFindingId } from '../../../session/finding-ids.ts';
import { runOf } from '../../../session/state.ts';
import { recordNew } from '../../execute/recording.ts';
import type { Turn } from '../../part.ts';
import { record } from '../../record.ts';
import { type Entry, wordingIn } from './entry.ts';
import { leadUpTo } from './lead-up.ts';

/** Opens a finding that came from exploring. Gives its key, or what it lacks. */
export async function openFinding(
  turn: Turn,
  entry: Entry,
  tooLong: (wording: Wording) => string | undefined,
): Promise<{ key: string } | { problem: string }> {
  const { round } = turn.session.state;
  const { scenario: id, steps = [] } = entry;
  const explored = id ? round.explored.findLast(({ scenario }) => scenario === id) : undefined;
  const red = explored?.tried?.run.outcome === 'fail' ? explored.tried : undefined;
  const unknown = steps.find((number) => !round.explored.some((one) => one.number === number));
  if (unknown !== undefined) return { problem: `there is no live step ${unknown} in this round` };
  if (id && !explored && !runOf(round, id)) return { problem: `no scenario ${id} has run in this round` };
  if (!id && steps.length === 0)
    return { problem: 'a new finding needs evidence: `steps` (numbers of live steps) or `scenario`' };

  const drafted = red && wordingOf(red.scenario, red.run);
  const { title, priority = 'Major', expected, actual, ...rest } = { ...drafted, ...wordingIn(entry) };
  if (!entry.title || !title || !expected || !actual)
    return { problem: 'a new finding needs `title`, `expected` and `actual`' };
  const wording = { title, priority, expected, actual, ...rest };
  const problem = tooLong(wording);
  if (problem) return { problem };

  const requirement = entry.requirement ?? null;
  const claimed = await claimFindingId(turn.session);
  // A red scenario that founds a finding is recorded, so that the retest replays it.
  if (red) {
    recordNew(turn, { ...red.scenario, covers: requirement ? [requirement] : [] });
    record(turn, 'decide', { type: 'scenario-ran', data: red.run });
  }
  const evidence = {
    scenarios: red ? [red.scenario.id] : [],
    explored: [...steps, ...(explored && !red ? [explored.number] : [])],
    leadUp: leadUpTo(steps, round),
  };
  record(turn, 'decide', {
    type: 'finding-opened',
    data: { ...claimed, requirement, wording, wordedBy: 'agent', ...evidence },
  });
  return { key: claimed.key };
}
