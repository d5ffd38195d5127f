import type { Events } from './events.ts';
import { eventsOf, type Round, type SessionState } from './state.ts';

export interface Break {
  /** The request under test, such as `POST /api/carts/1/coupon 200`. */
  request: string;
  kind: 'dropped-write' | 'accepted-refusal' | 'changed-read';
  /** The value that a changed read changes. */
  value?: string;
  /** `not-applied`: that run of the test never made the request. */
  result: 'caught' | 'missed' | 'not-applied';
}

export interface Proof {
  /** `weak`: a request has no caught break. `not-proven`: nothing could be tried, or the test fails by itself. */
  status: 'proven' | 'weak' | 'not-proven';
  reason: string;
  breaks: Break[];
}

export interface ChangedGuard {
  promise: string;
  change: 'added' | 'changed' | 'removed';
}

declare module './events.ts' {
  interface Events {
    /** One run of an autotest by the tool. */
    automated: {
      /** Relative to the project. */
      file: string;
      sha256: string;
      covers: string[];
      /** Already covered, a step added to a test, a new test, or our own export. */
      how: 'existing' | 'extended' | 'new' | 'exported';
      /** Counts from 1 for each requirement in a round. */
      attempt: number;
      tests: { total: number; failed: number; skipped: number };
      /** What one clean run costs. */
      ms: number;
      /**
       * `red`: it fails, and so does the requirement; green on a fixed build will prove it. `broken`: it fails where
       * the requirement holds, or no test ran. `blind`: it passes where the requirement fails.
       */
      status: Proof['status'] | 'red' | 'broken' | 'blind';
      reason: string;
      breaks: Break[];
      /** The requests that were named with `--on`. */
      on?: string[];
    };
    /** With `covers`, only for those requirements. */
    'automation-skipped': { reason: string; covers?: string[] };
    'guards-changed': { guards: ChangedGuard[] };
  }
}

export type Autotest = Events['automated'];

export const isSettled = ({ status }: Autotest): boolean => status === 'proven' || status === 'red';

/** The last run of each autotest, in one round or in the whole session, without attempts that a later one replaced. */
export function autotestsOf(state: SessionState, round?: Round): Autotest[] {
  const runs = eventsOf(state, 'automated', round).map(({ data }) => data);
  const replaces = (later: Autotest, run: Autotest): boolean =>
    (later.file === run.file || !isSettled(run)) && run.covers.every((id) => later.covers.includes(id));
  return runs.filter((run, index) => !runs.slice(index + 1).some((later) => replaces(later, run)));
}
