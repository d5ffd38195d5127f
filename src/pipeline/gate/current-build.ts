import { chooseEnvironment } from '../../profile/environment.ts';
import type { Project } from '../../profile/project.ts';
import type { Session } from '../../session/session.ts';
import { flagsOf } from '../execute/run-options.ts';
import { ensureApplication } from '../open/application.ts';
import { fingerprint } from '../open/build.ts';
import type { Caller } from '../part.ts';

interface Where {
  baseUrl?: string;
  environment?: string;
}

/** The environment that the caller names, else that of the last round. */
export const whereTested = (project: Project, session: Session, { baseUrl, environment }: Where): Where =>
  baseUrl || environment || !session.exists ? { baseUrl, environment } : flagsOf({ project, session });

/** The id that a round would give the build now. The application is started if only it can say. */
export async function currentBuild(
  project: Project,
  caller: Caller,
  where: Where,
  given?: string,
): Promise<string | undefined> {
  if (given) return given;
  const environment = chooseEnvironment(project, where);
  if (environment.build) await ensureApplication(project, environment, caller);
  return (await fingerprint(project, environment, caller)).id;
}
