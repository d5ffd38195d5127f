import type { Env } from './paths.ts';

/** Whom an outside service or program is called for. A command's context is one. */
export interface Caller {
  env: Env;
  signal?: AbortSignal;
}
