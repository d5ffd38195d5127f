import { parseDuration } from '../scenario/duration.ts';
import type { Caller } from '../support/caller.ts';
import { Service, type ServiceOptions } from '../support/service/client.ts';
import { ServiceError } from '../support/service/error.ts';
import type { Project } from './project.ts';

/** What an adapter is given beside its section of the profile. */
export interface Access {
  project: Project;
  caller: Caller;
}

interface Connection extends Pick<ServiceOptions, 'name' | 'section' | 'url' | 'writeGapMs'> {
  headers?: Record<string, string>;
  authorize(token: string): Record<string, string>;
}

/** The client of a service that the profile describes. A token that is named must be set. */
export function connect(
  settings: { token?: string; timeout: string },
  { project, caller }: Access,
  { authorize, ...connection }: Connection,
): Service {
  const token = settings.token && project.secrets.get(settings.token)?.trim();
  if (settings.token && !(token && /^[ -~]+$/.test(token))) {
    throw new ServiceError(
      'unauthorized',
      `${connection.name}: ${settings.token} ${token ? 'holds characters that no token has' : 'is not set'}.`,
      `Set ${settings.token} in the environment or in the secrets file.`,
    );
  }
  return new Service({
    ...connection,
    headers: { ...connection.headers, ...(token ? authorize(token) : {}) },
    timeoutMs: parseDuration(settings.timeout),
    signal: caller.signal,
  });
}
