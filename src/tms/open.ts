import type { Project } from '../profile/project.ts';
import { CASES_FOLDER } from '../profile/sections/tms.ts';
import type { Caller } from '../support/caller.ts';
import { markdownCases } from './markdown.ts';
import { qase } from './qase.ts';
import { testrail } from './testrail.ts';
import type { Tms } from './tms.ts';

/** Where the project keeps its cases: with no system in the profile, in Markdown files. */
export function openTms(project: Project, caller: Caller): Tms {
  const settings = project.profile.tms;
  const access = { project, caller };
  if (settings === 'none') return markdownCases(CASES_FOLDER, access);
  switch (settings.kind) {
    case 'markdown':
      return markdownCases(settings.path, access);
    case 'testrail':
      return testrail(settings, access);
    case 'qase':
      return qase(settings, access);
  }
}
