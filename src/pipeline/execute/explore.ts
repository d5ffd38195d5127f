import { join } from 'node:path';
import type { LiveEntry, LiveRun } from '../../runner/live/live-run.ts';
import type { Step } from '../../scenario/step.ts';
import type { NewEvent } from '../../session/events.ts';
import type { Turn } from '../part.ts';
import { record } from '../record.ts';
import { newBatch, slimStep } from './evidence.ts';
import { confirmSent } from './irreversible.ts';

/** A round numbers its live steps through all its leases and processes; a live run knows only its own. */
const roundNumbers = new WeakMap<LiveRun, Map<number, number>>();

/** Runs live steps and journals them. The entries carry the round's numbers. */
export async function explore(turn: Turn, live: LiveRun, steps: Step[], reason?: string): Promise<LiveEntry[]> {
  const batch = newBatch(turn.session);
  live.configure({ evidence: join(turn.session.evidence, batch) });
  const entries = await live.run(steps);
  const numbers = roundNumbers.get(live) ?? new Map<number, number>();
  roundNumbers.set(live, numbers);
  let number = turn.session.state.round.explored.length;
  const numbered = entries.map((entry) => {
    if (entry.number === 0) return entry;
    numbers.set(++number, entry.number);
    return { ...entry, number };
  });
  const events = numbered
    .filter((entry) => entry.number > 0)
    .map(
      ({ number, result }): NewEvent => ({
        type: 'explored',
        data: { number, steps: [slimStep({ ...result, number }, batch)], reason },
      }),
    );
  record(turn, 'explore', ...events);
  confirmSent(
    turn,
    entries.map(({ result }) => result),
  );
  return numbered;
}

/** The live run's own numbers for the steps from `from` to `to`, as they were printed. Nothing if it ran none of them. */
export function ownRange(
  live: LiveRun,
  from: number | undefined,
  to: number = Number.POSITIVE_INFINITY,
): { from: number; to: number } | undefined {
  const numbers = roundNumbers.get(live) ?? new Map(live.history.map(({ number }) => [number, number]));
  const own = [...numbers].filter(([printed]) => printed >= (from ?? 1) && printed <= to).map(([, number]) => number);
  return own.length > 0 && (from === undefined || numbers.has(from))
    ? { from: Math.min(...own), to: Math.max(...own) }
    : undefined;
}
