import type { Project } from '../profile/project.ts';
import type { Caller } from '../support/caller.ts';
import { QaError } from '../support/errors.ts';
import { commandTracker } from './command.ts';
import { gitea } from './gitea.ts';
import { github } from './github.ts';
import { gitlab } from './gitlab.ts';
import { jira } from './jira/jira.ts';
import { linear } from './linear.ts';
import type { Tracker } from './tracker.ts';

/** The profile's tracker. Nothing is sent until it is asked something. */
export function openTracker(project: Project, caller: Caller): Tracker {
  const settings = project.profile.tracker;
  if (settings === 'none') {
    throw new QaError('no-tracker', 'The profile names no tracker.', 'Add `tracker` to .qa/profile.yaml.');
  }
  const access = { project, caller };
  switch (settings.kind) {
    case 'github':
      return github(settings, access);
    case 'gitlab':
      return gitlab(settings, access);
    case 'gitea':
    case 'forgejo':
      return gitea(settings, access);
    case 'jira':
      return jira(settings, access);
    case 'linear':
      return linear(settings, access);
    case 'command':
      return commandTracker(settings, access);
  }
}
