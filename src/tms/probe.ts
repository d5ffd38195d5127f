import type { Project } from '../profile/project.ts';
import type { Caller } from '../support/caller.ts';
import { plural } from '../support/text.ts';
import { openTms } from './open.ts';

/** Reads the project's cases, and says what it saw. It writes nothing. */
export async function probeTms(project: Project, caller: Caller): Promise<string> {
  return `read ${plural((await openTms(project, caller).list()).length, 'case')}`;
}
