import type { Priority, Source } from '../model/results.ts';
import type { Json } from '../support/json.ts';
import type { Step } from './step.ts';

export interface Actor {
  basic?: [string, string];
  headers?: Record<string, string>;
  login?: Step[];
  whoami?: Step;
  /** A person logs in, in a visible browser that opens at this path. */
  handover?: string;
}

export interface Fixture {
  name: string;
  setup: Step[];
  teardown: Step[];
}

/** What scenarios share. A profile may hold it, and so may each scenario file. */
export interface Definitions {
  actors: Record<string, Actor>;
  fixtures: Record<string, Fixture>;
  flows: Record<string, Step[]>;
  targets: Record<string, string>;
  vars: Record<string, Json>;
}

export interface BrowserSettings {
  /** `mobile`, `tablet`, `desktop` or `WIDTHxHEIGHT`. */
  viewport?: string;
  timezone?: string;
  locale?: string;
  theme?: string;
  motion?: string;
}

/**
 * A scenario written out whole: defaults applied, flows and named targets replaced, and only the actors, fixtures
 * and variables that it uses attached. It is plain data, so a journal can hold it as it ran.
 */
export interface Scenario extends BrowserSettings {
  id: string;
  /** `file` is relative to the folder that it was loaded from; uploads and baselines are relative to `file`. */
  source: Source;
  covers: string[];
  effect?: string;
  priority: Priority;
  as?: string;
  actors: Record<string, Actor>;
  fixtures: Fixture[];
  vars: Record<string, Json>;
  matrix?: Record<string, Json[]>;
  given: Step[];
  steps: Step[];
  cleanup: Step[];
  /** Each is `GET PATH`. */
  unchanged: string[];
  timeout?: string;
  serial?: boolean;
  why?: string;
  noReadback?: string;
}
