import type { Events, EventType, Stamp } from '../events.ts';
import type { SessionState } from '../state.ts';

/** What each type of event does to the state that is being built. None may change the event itself. */
export type Folds = { [T in EventType]?: (state: SessionState, data: Events[T], stamp: Stamp) => void };

/** Puts `item` in the place of the one that `same` finds, or at the end. */
export function put<T>(list: T[], item: T, same: (other: T) => boolean): void {
  const index = list.findIndex(same);
  list[index < 0 ? list.length : index] = item;
}
