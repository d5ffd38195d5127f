import { homedir } from 'node:os';
import { sep } from 'node:path';
import type { JournalEvent } from '../session/events.ts';
import { fold } from '../session/fold.ts';
import type { SessionState } from '../session/state.ts';
import { parseJson, stringifyJson } from '../support/json.ts';

/**
 * The state with this machine's paths taken out of what it captured, such as stack traces: the project's folder goes,
 * and the home folder becomes `~`. A folder as short as `/app` stays, since an address may begin the same way.
 */
export function portable(state: SessionState, root: string): SessionState {
  const journal = stringifyJson(state.events);
  const without = (text: string, folder: string, instead: string): string =>
    folder.split(sep).length > 2 ? text.replaceAll(JSON.stringify(folder + sep).slice(1, -1), instead) : text;
  const cleaned = without(without(journal, root, ''), homedir(), '~/');
  return cleaned === journal ? state : (fold(state.id, parseJson(cleaned) as unknown as JournalEvent[]) ?? state);
}
