import type { Outcome } from '../model/results.ts';

/** The part of a case that every system can hold. The title is plain text, the rest Markdown. */
export interface CaseText {
  title: string;
  /** What stands above the steps: requirement, source of the expectation, preconditions, autotest. */
  notes: string;
  steps: { action: string; expected: string }[];
}

export interface StoredCase extends CaseText {
  /** The system's own. */
  id: string;
  /** A URL, or a path in the project. */
  link: string;
}

export interface CaseRun {
  /** Tells this run from every other. */
  title: string;
  results: { id: string; outcome: Outcome; comment: string }[];
}

/** A test management system. */
export interface Tms {
  /** Every case of the project. */
  list(): Promise<StoredCase[]>;
  /** `name` suggests a file name. */
  create(text: CaseText, name: string): Promise<Pick<StoredCase, 'id' | 'link'>>;
  update(id: string, text: CaseText): Promise<void>;
  /** Repeating it, even after a crash midway, adds no second run and no second result. */
  post(run: CaseRun): Promise<void>;
}
