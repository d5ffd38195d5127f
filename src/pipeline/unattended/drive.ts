import { type Limits, missingHarness } from '../../harness/launch.ts';
import type { Role } from '../../session/events.ts';
import type { RoleEnding } from '../../session/role-events.ts';
import type { Lease } from '../../session/state.ts';
import { advance, resultLines } from '../advance.ts';
import { briefRole, shareOf } from '../briefs.ts';
import { dueOf } from '../due.ts';
import type { Turn } from '../part.ts';
import { record } from '../record.ts';
import { Budget } from './budget.ts';
import { type Agent, runRole } from './run-role.ts';

/** How often a role is started at one stage, as long as it records something each time. */
const MOST_STARTS = 3;

export type Stop = Pick<RoleEnding, 'holder' | 'end' | 'cause'>;

export interface Drive {
  /** Why the round is not over. */
  stop?: Stop;
  /** The result for the user. */
  lines: string[];
  tokens: number;
  usd?: number;
}

/** Why no role can be started now. */
function obstacle({ caller, project }: Turn, { harness }: Agent, budget: Budget): Omit<Stop, 'holder'> | undefined {
  const missing = missingHarness(harness, caller.env, project.root);
  const { ms = 1, tokens = 1, usd = 1 } = budget.left();
  if (missing) return { end: 'missing', cause: missing };
  if (caller.signal.aborted) return { end: 'cancelled', cause: 'the run was cancelled' };
  if (ms <= 0) return { end: 'time', cause: 'the limit on time was reached' };
  return tokens <= 0 || usd <= 0 ? { end: 'spend', cause: 'the limit on spend was reached' } : undefined;
}

/** The leases to run: those that an interrupted run left, or else a new one; two where two executors have work. */
function leasesFor(turn: Turn, role: Role): Lease[] {
  const held = (): Lease[] => turn.session.state.round.leases.filter((lease) => lease.role === role && !lease.ended);
  if (held().length > 0) return held();
  const open = dueOf(turn).gaps.flatMap((gap) => (gap.role === role && gap.requirement) || []);
  const hasWork = (index: number): boolean => shareOf(turn, index).some((id) => open.includes(id));
  const two = role === 'qa-manual' && turn.project.profile.executors === 2 && [0, 1].every(hasWork);
  for (const index of two ? [0, 1] : [undefined]) briefRole(turn, role, index);
  return held();
}

/** Starts each role that is due as a fresh process, until the round is over or cannot go on. */
export async function driveRound(turn: Turn, agent: Agent, limits: Limits): Promise<Drive> {
  const budget = new Budget(limits);
  const starts: string[] = [];
  // The role that hands in last delivers the report in its own process, and is then journaled as ended.
  const result = async (lines: string[], stop?: Stop): Promise<Drive> => ({
    stop,
    lines: lines.length > 0 ? lines : await resultLines(turn),
    tokens: budget.tokens,
    usd: budget.usd,
  });
  for (;;) {
    const { lines, done } = await advance(turn);
    const { stage, role } = dueOf(turn);
    if (done || !role) return result(lines);

    const place = `${role} at ${stage}`;
    const tired = starts.filter((start) => start === place).length >= MOST_STARTS;
    const blocked = tired
      ? { end: 'unfinished' as const, cause: `it was started ${MOST_STARTS} times, and work is still due` }
      : obstacle(turn, agent, budget);
    if (blocked) {
      const data = { ...blocked, holder: role, harness: agent.harness, recorded: 0, ms: 0, tokens: 0 };
      record(turn, 'lease', { type: 'role-ended', data });
      return result([], data);
    }

    starts.push(place);
    const holders = leasesFor(turn, role);
    const share = budget.left(holders.length);
    const endings = await Promise.all(holders.map((holder) => runRole(turn, holder, agent, share)));
    for (const ending of endings) budget.spend(ending);
    const failed = endings.find(({ end, recorded }) => end !== 'done' && !(end === 'unfinished' && recorded > 0));
    if (failed) return result([], failed);
  }
}
