import type { Priority, ScenarioResult, StepResult } from '../model/results.ts';
import type { Task } from '../model/task.ts';
import type { Judgment } from '../runner/options.ts';
import type { Definitions, Scenario } from '../scenario/scenario.ts';

// What a journal holds. Stored journals must stay readable: add to these types, never rename.

export const JOURNAL_VERSION = 1;

export const ROLES = ['manager', 'qa-analyst', 'qa-manual', 'qa-automator', 'reviewer', 'engineer'] as const;
export type Role = (typeof ROLES)[number];

export const MODES = ['full', 'automation', 'smoke'] as const;
export type Mode = (typeof MODES)[number];

/** `static` is a criterion that reading the source can settle. */
export type Channel = 'ui' | 'api' | 'static';

export type Capability =
  | 'tracker'
  | 'tms'
  | 'cases'
  | 'environments'
  | 'logs'
  | 'autotests'
  | 'browser'
  | 'secrets'
  | 'knowledge'
  | 'engine-clone';

export interface Build {
  /** Missing when nothing tells builds apart. */
  id?: string;
  /** Whether `--build` named it. */
  given?: boolean;
  /** What the profile's probe answered. */
  probe?: string;
  /** The hash of the working tree. */
  tree?: string;
}

export interface Environment {
  /** Its name in the profile; none with `--base-url` alone. */
  name?: string;
  url: string;
  origins: string[];
  writes: 'allow' | 'deny';
}

export interface Preflight {
  status: 'ready' | 'caveats' | 'blocked';
  reachable: boolean;
  /** Whether the round started the application. */
  started: boolean;
  caveats: string[];
  /** The build, where the round was opened before the application could be asked. */
  build?: Build;
  /** Who could log in. */
  actors: { name: string; ok: boolean; reason?: string }[];
}

/** The words of a finding, from which its cell is assembled. */
export interface Wording {
  /** One sentence in business words: the area, the symptom and the condition. */
  title: string;
  priority: Priority;
  expected: string;
  actual: string;
  risk?: string;
  /** What must be decided. */
  decision?: string;
  cause?: string;
  /** Where the tracker already has it; the finding is then a confirmation. */
  known?: string;
}

export type FindingStatus = 'open' | 'fixed' | 'regressed' | 'withdrawn' | 'awaiting-decision' | 'closed-by-decision';

export interface Revision {
  scenario: string;
  /** `repair` changes only timeouts and the targets of actions. */
  kind: 'repair' | 'change';
  /** Whether the recorded version was red. The verdict line counts those that were also taken. */
  red: boolean;
  taken: boolean;
  /** What a revision that was not taken lacks. */
  needs?: 'why' | 'person';
  /** The replaced values that the requirement states. */
  stated?: string[];
  why?: string;
  approvedBy?: string;
  /** The lines that went, and those that came. */
  old: string[];
  new: string[];
  proposed: Scenario;
}

export interface Run {
  scenario: string;
  /** Of the whole scenario: the worst of its rows and attempts, after the acceptance rules. */
  outcome: ScenarioResult['outcome'];
  reason: string;
  /** One for each matrix row, from the attempt that counts. Pictures are relative to the session's evidence folder. */
  results: ScenarioResult[];
  /** A failure is run once more: `failed: 1, of: 2` was red and then green. */
  attempts: { failed: number; of: number };
  /** `live` counts on the evidence of live steps that cannot be repeated. */
  by: 'replay' | 'agent' | 'live';
  /** The file with every request in full, relative to the evidence folder. */
  evidence?: { file: string; sha256: string };
}

export interface PlanItem {
  id: string;
  covers: string[];
  effect: string;
  channel?: Channel;
  priority: Priority;
}

export interface Doubt {
  requirement?: string;
  text: string;
}

export interface HandCheck {
  requirement?: string;
  open: string;
  do: string;
  see: string;
}

export interface SourceCheck {
  requirement: string;
  file: string;
  quote: string;
  holds: boolean;
}

export interface Goal {
  status: 'met' | 'not-met' | 'not-confirmed';
  text: string;
}

export type ReviewSubject = 'plan' | 'brief' | 'report';

/**
 * The payload of each type of event. Another folder adds its own in its own file, with
 * `declare module '../session/events.ts' { interface Events { … } }`, and reads them with `eventsOf`.
 */
export interface Events {
  'round-opened': {
    task: Task;
    /** The day where it was opened, as YYYY-MM-DD. */
    date?: string;
    mode: Mode;
    /** `none`, `chat`, or the harness that runs it unattended. */
    agent: string;
    review: 'light' | 'full';
    environment: Environment;
    build: Build;
    /** The capabilities that are `none`. */
    degradations: Capability[];
    engine: string;
  };
  preflight: Preflight;
  /** A new requirement, or a new quote or channel for a known one. */
  requirement: { id: string; quote: string; by: 'code' | 'agent'; channel?: Channel };
  /** With no reason it is taken back. */
  'requirement-dismissed': { id: string; reason?: string };
  'requirements-graded': { grade: 'clear' | 'gaps' | 'poor'; note?: string };
  'lease-issued': { lease: string; holder: Role; brief?: string; share?: string[] };
  'lease-ended': { lease: string };
  planned: { items: PlanItem[] };
  defined: { definitions: Partial<Definitions> };
  /** `file` is its copy in the session, relative to the project. `once` is why it cannot be repeated. */
  'scenario-recorded': { scenario: Scenario; file: string; once?: string };
  'scenario-revised': Revision;
  /** One that never settled anything, or a `missing` one whose place `by` takes. */
  'scenario-dropped': { scenario: string; reason: string; by?: string };
  'scenario-ran': Run;
  /** A live step, or a scenario that covers nothing. `number` counts through the round. `reason` is a manager's. */
  explored: {
    number: number;
    steps: StepResult[];
    scenario?: string;
    tried?: { scenario: Scenario; run: Run };
    reason?: string;
  };
  judged: Judgment & { scenario: string };
  'finding-opened': {
    key: string;
    id: string;
    requirement: string | null;
    wording: Wording;
    wordedBy: 'tool' | 'agent';
    scenarios: string[];
    /** Numbers of this round's explorations. */
    explored: number[];
    /** Live steps that were not cited, and that lead to those that were. */
    leadUp?: number[];
  };
  'finding-worded': { key: string; wording: Partial<Wording>; requirement?: string | null };
  'finding-status': {
    key: string;
    status: FindingStatus;
    reason?: string;
    decidedBy?: string;
    where?: string;
    scenario?: string;
  };
  /** It is withdrawn, and its scenarios go to the other. */
  'finding-merged': { key: string; into: string };
  'finding-renumbered': { key: string; id: string };
  /** With no reason it is taken back. */
  'not-covered': { requirement: string; reason?: string };
  /** All the doubts of one lease; they replace its earlier ones. */
  doubts: { doubts: Doubt[] };
  explained: { kind: string; text: string };
  'source-verified': SourceCheck;
  'hand-checks': { checks: HandCheck[] };
  questions: { questions: string[] };
  goal: Goal;
  discovery: { text: string };
  reviewed: { subject: ReviewSubject; items: { id: string; text: string }[] };
  'review-answered': { id: string; answer: string };
  /** An irreversible step, by its text: approved by a person, about to be sent, and then known to have ended. */
  irreversible: { step: string; status: 'approved' | 'sent' | 'confirmed'; by?: string; note?: string };
  objection: { id: string; text: string };
  'objection-settled': { id: string; finding?: string; lesson?: string };
  delivered: Record<never, never>;
  'wrapped-up': Record<never, never>;
}

export type EventType = keyof Events;

/** An event as it is handed to the journal. */
export type NewEvent<T extends EventType = EventType> = { [K in T]: { type: K; data: Events[K] } }[T];

/** Who records an event, and by which row of the transition table. */
export interface Author {
  transition: string;
  role: Role | 'tool';
  lease?: string;
}

export interface Stamp extends Author {
  v: number;
  /** Never earlier than an event that its writer had read. */
  at: string;
  /** The key of its round; keys sort by the time of opening. */
  round: string;
  writer: string;
  /** Counts from 1 within its writer's file. */
  seq: number;
}

export type JournalEvent<T extends EventType = EventType> = NewEvent<T> & Stamp;
