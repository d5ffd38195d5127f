import type { NewEvent } from '../session/events.ts';
import type { Turn } from './part.ts';
import type { TransitionName } from './table.ts';

/** Journals events in the name of whoever is calling. */
export const record = ({ session, lease }: Turn, transition: TransitionName, ...events: NewEvent[]): void =>
  session.append({ transition, role: lease?.role ?? 'tool', lease: lease?.id }, ...events);
