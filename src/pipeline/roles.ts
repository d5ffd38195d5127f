import type { Role } from '../session/events.ts';
import type { Gap, Turn } from './part.ts';

/** Whether the caller does this role's work. A manager does that of each role that was given to nobody else. */
export function plays({ lease, session }: Turn, role: Role): boolean {
  const own = lease?.role ?? 'manager';
  return own === role || (own === 'manager' && !session.state.round.leases.some((held) => held.role === role));
}

export const inShare = ({ lease }: Turn, requirement: string | null | undefined): boolean =>
  !requirement || !lease?.share || lease.share.includes(requirement);

export const ownGaps = (turn: Turn, gaps: Gap[]): Gap[] =>
  gaps.filter(({ role, requirement }) => plays(turn, role) && inShare(turn, requirement));
