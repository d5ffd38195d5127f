import type { Json } from '../support/json.ts';

// What the runner yields. Journals store these types: add to them, never rename. Captured text in them is masked.

export type Outcome = 'pass' | 'fail' | 'blocked' | 'inconclusive';

/** Whether it says something about the application, which a blocked or inconclusive one does not. */
export const passedOrFailed = ({ outcome }: { outcome: Outcome | 'not-reached' }): boolean =>
  outcome === 'pass' || outcome === 'fail';

export const PRIORITIES = ['Blocker', 'Critical', 'Major', 'Minor'] as const;
export type Priority = (typeof PRIORITIES)[number];

/** Where something was written. `text` is the step as one line that could be written again. */
export interface Source {
  file: string;
  line: number;
  text: string;
}

export interface RequestRecord {
  via: 'api' | 'page';
  method: string;
  /** Path and query below the base URL, or the whole URL for another origin. */
  path: string;
  status?: number;
  error?: string;
  /** An own write: not GET, HEAD or OPTIONS, and sent to the environment. */
  write: boolean;
  stubbed?: boolean;
  ms: number;
  requestHeaders?: Record<string, string>;
  requestBody?: string;
  replyHeaders?: Record<string, string>;
  replyBody?: string;
}

export interface CheckRecord {
  /** Such as `status`, `$.total` or `text of region "Summary"`. */
  what: string;
  expected: string;
  actual: string;
  held: boolean;
  /** What it read: only a status, a passing notice (toast, alert), or content that can read a write back. */
  reads: 'status' | 'notice' | 'content';
}

/** Something that an action caused. */
export interface Effect {
  kind: 'navigation' | 'dialog' | 'popup' | 'download' | 'appeared' | 'gone' | 'changed';
  text: string;
}

/** Something seen that settles no outcome. */
export interface Observation {
  kind: 'server-error' | 'request-failed' | 'console-error' | 'page-exception' | 'alert' | 'dialog' | 'quirk' | 'note';
  text: string;
}

export interface Picture {
  kind: 'page' | 'close-up' | 'difference';
  /** Relative to the evidence folder. */
  file: string;
  sha256: string;
}

/** Evidence that is weaker than it looks; reports show it. */
export type Label = 'stubbed' | 'mutated' | 'model-judged' | 'quirk';

/** Why something was blocked, where a round must tell the causes apart. */
export type BlockedBy = 'unreachable' | 'browser-lost' | 'no-browser' | 'secret' | 'identity' | 'approval' | 'denied';

/** What executing one step gave. */
export interface StepReport {
  outcome: Outcome;
  /** One short line; empty on a pass. */
  reason: string;
  blockedBy?: BlockedBy;
  /** What a live step read, for the agent: a compact reply, a program's output, a value. */
  shown?: string;
  /** The part of the page or reply that matters to a step that did not pass. */
  detail?: string;
  /** Usable targets near one that is gone or ambiguous. */
  candidates?: string[];
  checks: CheckRecord[];
  requests: RequestRecord[];
  effects: Effect[];
  observations: Observation[];
  labels?: Label[];
  pictures?: Picture[];
  /** The claim of a `judge` step that awaits an answer, and the hash of its picture. */
  claim?: { text: string; sha256: string };
  /** The server's lines for the requests of a step that did not pass. */
  logs?: string[];
}

export interface StepResult extends Omit<StepReport, 'outcome'> {
  outcome: Outcome | 'not-reached';
  phase: 'login' | 'setup' | 'given' | 'steps' | 'cleanup';
  /** Counts from 1 within its phase. */
  number: number;
  kind: string;
  source: Source;
  as?: string;
  ms: number;
}

/** Whether a step ran in the browser. `unchanged` is the API read that a scenario's key of that name makes. */
export const ranOnPage = ({ kind }: StepResult): boolean => !['api', 'run', 'logs', 'unchanged'].includes(kind);

export interface ScenarioResult {
  id: string;
  file: string;
  /** The values of this matrix row. */
  row?: Record<string, Json>;
  outcome: Outcome;
  reason: string;
  blockedBy?: BlockedBy;
  steps: StepResult[];
  labels: Label[];
  /** What cleanup could not remove. */
  leftovers: string[];
  pictures: Picture[];
  traceId: string;
  startedAt: string;
  ms: number;
}
