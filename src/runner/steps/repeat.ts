import { setTimeout as delay } from 'node:timers/promises';
import type { StepReport } from '../../model/results.ts';
import { parseDuration } from '../../scenario/duration.ts';
import { blocked } from '../report.ts';

const LONGEST_PAUSE = 250;

type Attempt = () => Promise<StepReport>;

const pause = (ms: number, signal?: AbortSignal): Promise<unknown> => delay(ms, undefined, { signal }).catch(() => {});

/** Repeats an attempt until it passes or the time is over. The last report stands. */
export async function until(attempt: Attempt, ms: number, signal?: AbortSignal): Promise<StepReport> {
  const end = Date.now() + ms;
  for (let wait = 25; ; wait = Math.min(wait * 2, LONGEST_PAUSE)) {
    const report = await attempt();
    const hopeless = report.outcome === 'blocked' && report.blockedBy !== 'unreachable';
    if (report.outcome === 'pass' || hopeless || Date.now() >= end) return report;
    await pause(Math.min(wait, end - Date.now()), signal);
    if (signal?.aborted) return blocked('interrupted');
  }
}

/** After a first pass, repeats an attempt for as long as `stays` says. Each must pass. */
export async function throughout(
  first: StepReport,
  attempt: Attempt,
  stays: string | undefined,
  signal?: AbortSignal,
): Promise<StepReport> {
  if (!stays || first.outcome !== 'pass') return first;
  const end = Date.now() + parseDuration(stays);
  for (let over = false; !over; ) {
    await pause(Math.min(100, end - Date.now()), signal);
    if (signal?.aborted) return blocked('interrupted');
    over = Date.now() >= end;
    const report = await attempt();
    if (report.outcome !== 'pass')
      return { ...report, reason: `held at first, but not for ${stays}: ${report.reason}` };
  }
  return first;
}
