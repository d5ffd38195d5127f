import type { Quirk } from '../model/quirk.ts';
import type { ScenarioResult } from '../model/results.ts';
import type { Scenario } from '../scenario/scenario.ts';
import type { Step } from '../scenario/step.ts';
import type { Masker } from '../secrets/masker.ts';
import type { Secrets } from '../secrets/secrets.ts';
import type { Env } from '../support/paths.ts';
import type { BrowserDriver } from './browser/driver.ts';
import type { Logins } from './logins/logins.ts';

/** The application under test, and what may be done to it. */
export interface Site {
  /** The base URL; it may have a path. */
  url: string;
  /** Other origins that belong to it. */
  origins: string[];
  writes: 'allow' | 'deny';
}

export interface Judgment {
  claim: string;
  sha256: string;
  holds: boolean;
  reason: string;
}

/** Reads the server's log lines for one trace id. It throws when the source cannot be read. */
export type LogReader = (query: { traceId: string; since: Date }) => Promise<string[]>;

/** All that the runner is told. It reads no profile and no session. */
export interface RunOptions {
  site: Site;
  /** The folder that each scenario's `source.file` is relative to. */
  root: string;
  env: Env;
  secrets: Secrets;
  masker: Masker;
  /** Starts nothing until a step needs a page. Whoever made it closes it. */
  browser: BrowserDriver;
  /** The logins that are made so far. Runs that share it log in once. */
  logins: Logins;
  commands: 'allow' | 'deny';
  /** Where pictures go. Without it none is taken. */
  evidence?: string;
  /** `always` also takes one at the end of each browser scenario. */
  pictures?: 'failure' | 'always';
  workers?: number;
  /** How much of an `api` reply its record keeps. Default: what is printed. */
  replyLimit?: number;
  quirks?: Quirk[];
  judgments?: Judgment[];
  logs?: LogReader;
  /** Asked before each irreversible step; records the intent. Without it, or on `false`, the step is blocked. */
  approve?: (step: Step, scenario: Scenario | undefined) => Promise<boolean>;
  onResult?: (result: ScenarioResult, scenario: Scenario) => void;
  signal?: AbortSignal;
}
