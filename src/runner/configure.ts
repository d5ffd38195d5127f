import { logReaderFor } from '../logs/index.ts';
import { chooseEnvironment } from '../profile/environment.ts';
import type { Project } from '../profile/project.ts';
import type { Masker } from '../secrets/masker.ts';
import type { Host } from '../support/host.ts';
import type { Env } from '../support/paths.ts';
import { createDriver } from './browser/index.ts';
import { Logins } from './logins/logins.ts';
import type { RunOptions } from './options.ts';

export interface RunFlags {
  baseUrl?: string;
  environment?: string;
  /** A Playwright browser server, in place of the profile's browser. */
  browserServer?: string;
}

/** What the profile and the flags say of a run. The host holds the browser, and closes it. */
export function runOptionsFor(
  project: Project,
  flags: RunFlags,
  { env, masker, signal, host }: { env: Env; masker: Masker; signal?: AbortSignal; host: Host },
): RunOptions {
  const { root, profile, secrets } = project;
  const { url, origins, writes } = chooseEnvironment(project, flags);
  const browser = flags.browserServer ? { server: flags.browserServer } : profile.browser;
  return {
    site: { url, origins, writes },
    root,
    env,
    secrets,
    masker,
    signal,
    browser: host.hold(`browser ${JSON.stringify(browser)}`, () => createDriver({ browser, env })),
    quirks: project.quirks,
    logins: new Logins(),
    commands: profile.commands === 'allow' ? 'allow' : 'deny',
    logs: logReaderFor(project, { env }),
  };
}
