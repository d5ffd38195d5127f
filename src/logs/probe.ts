import type { Project } from '../profile/project.ts';
import type { Caller } from '../support/caller.ts';
import { QaError } from '../support/errors.ts';
import { openLogs } from './index.ts';

const DAY_MS = 24 * 60 * 60_000;

/** Shows that the log can be read and is not empty. */
export async function probeLogs(project: Project, caller: Caller): Promise<string> {
  const settings = project.profile.logs;
  if (settings !== 'none' && (await openLogs(settings, { project, caller }).alive(new Date(Date.now() - DAY_MS)))) {
    return `read lines from the ${settings.kind} source`;
  }
  throw new QaError(
    'empty-log',
    'The log has no recent line, so an empty answer from it would mean nothing.',
    'Send the application a request, and check `logs` in .qa/profile.yaml.',
  );
}
