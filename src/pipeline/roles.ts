import type { Role } from '../session/events.ts';
import type { Caller, Gap, Turn } from './part.ts';

/** Whether the caller is a process that `qa run` started for one role. It keeps to that role and its lease. */
export const isConfined = ({ env }: Pick<Caller, 'env'>): boolean => Boolean(env.QA_ROLE && env.QA_LEASE);

/** Whether the caller does this role's work. A manager does that of each role that was given to nobody else. */
export function plays({ lease, session, caller }: Turn, role: Role): boolean {
  const own = lease?.role ?? 'manager';
  if (isConfined(caller)) return own === role;
  return own === role || (own === 'manager' && !session.state.round.leases.some((held) => held.role === role));
}

export const inShare = ({ lease }: Turn, requirement: string | null | undefined): boolean =>
  !requirement || !lease?.share || lease.share.includes(requirement);

export const ownGaps = (turn: Turn, gaps: Gap[]): Gap[] =>
  gaps.filter(({ role, requirement }) => plays(turn, role) && inShare(turn, requirement));
