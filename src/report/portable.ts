import { homedir } from 'node:os';
import { sep } from 'node:path';
import type { JournalEvent } from '../session/events.ts';
import { fold } from '../session/fold.ts';
import type { SessionState } from '../session/state.ts';
import { parseJson, stringifyJson } from '../support/json.ts';

/**
 * JSON text with this machine's paths taken out, as from a stack trace: the project's folder goes, and the home folder
 * becomes `~`. A folder as short as `/app` stays, since an address may begin the same way.
 */
export function withoutLocalPaths(json: string, root: string): string {
  const without = (text: string, folder: string, instead: string): string =>
    folder.split(sep).length > 2 ? text.replaceAll(JSON.stringify(folder + sep).slice(1, -1), instead) : text;
  return without(without(json, root, ''), homedir(), '~/');
}

/** The state as it may be shown to others. */
export function portable(state: SessionState, root: string): SessionState {
  const journal = stringifyJson(state.events);
  const cleaned = withoutLocalPaths(journal, root);
  if (cleaned === journal) return state;
  return Object.assign(fold(state.id, parseJson(cleaned) as unknown as JournalEvent[]) ?? state, {
    damaged: state.damaged,
  });
}
