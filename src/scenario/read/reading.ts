import type { Definitions } from '../scenario.ts';
import type { Step } from '../step.ts';
import type { Problems } from '../yaml/problems.ts';

/** What reading one document needs. */
export interface Reading {
  problems: Problems;
  targets: Definitions['targets'];
  /** The steps of a flow. It throws a `QaError` for a name that nothing defines. */
  flow(name: string): Step[];
  /** Whether the steps run at once on a live page, where refs exist. */
  live: boolean;
  /** Whether a common other word for a key is taken. Files are strict, so that they fit the published schema. */
  lenient: boolean;
}
