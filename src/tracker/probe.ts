import type { Project } from '../profile/project.ts';
import type { Caller } from '../support/caller.ts';
import { plural } from '../support/text.ts';
import { openTracker } from './open.ts';

/** Reads from the tracker, and says what it saw. It writes nothing. */
export async function probeTracker(project: Project, caller: Caller): Promise<string> {
  const tasks = await openTracker(project, caller).newest();
  return `read ${plural(tasks.length, 'recent task')}`;
}
