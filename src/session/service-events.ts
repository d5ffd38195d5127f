import type { TaskComment } from '../model/task.ts';
import { eventsOf, type Round, type SessionState } from './state.ts';

/** A comment or a bug report on its way to the tracker. One that stays `sent` reads "sent, not confirmed". */
export interface Post {
  /** Its marker carries this, and by that it is found again. */
  key: string;
  kind: 'comment' | 'bug';
  status: 'sent' | 'confirmed' | 'failed';
  /** The key of a bug report's finding. */
  finding?: string;
  /** Where it stands, once confirmed. */
  url?: string;
  reason?: string;
  /** The file with its text, relative to the project. */
  file: string;
}

/** A test in words. */
export interface Case {
  /** A scenario with the same id executes it. */
  id: string;
  covers: string[];
  title: string;
  /** Where its expectation comes from, word for word. */
  source: string;
  given: string[];
  steps: { action: string; expected: string }[];
}

/** A requirement that cannot become a case. */
export interface CaseGap {
  requirement: string;
  reason: string;
}

export type FixEnding =
  'fixed' | 'unchanged' | 'out-of-passes' | 'expectations-edited' | 'blocked' | 'needs-context' | 'unsettled';

declare module './events.ts' {
  interface Events {
    post: Post;
    /** What the tracker has that resembles a finding, which then had this title. With `error`, it could not say. */
    'duplicates-searched': {
      finding: string;
      title: string;
      tasks: { url: string; title: string; status: string }[];
      error?: string;
    };
    /** The thread that a finding was filed in, with the comments that no earlier round had read. */
    'thread-read': { finding: string; url: string; status?: string; comments: TaskComment[] };
    /** An analyst's cases, which replace earlier ones of the same id, and the requirements that cannot become one. */
    'cases-written': { cases: Case[]; impossible: CaseGap[] };
    /** Where the cases are kept, and the requirements that have none. */
    'cases-stored': { cases: { id: string; title: string; link: string }[]; without: string[] };
    /** One turn of the engineer. `findings` are the IDs that were handed over. */
    'fix-claimed': { pass: number; findings: string[]; answer: 'fixed' | 'blocked' | 'need-context'; text: string };
    'fix-ended': { ending: FixEnding; reason: string };
  }
}

/** Each post as it last stood: of the whole session, or of one round. */
export const postsOf = (state: SessionState, round?: Round): Post[] => [
  ...new Map(eventsOf(state, 'post', round).map(({ data }) => [data.key, data])).values(),
];
