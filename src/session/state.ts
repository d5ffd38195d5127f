import type { Task } from '../model/task.ts';
import type { Definitions, Scenario } from '../scenario/scenario.ts';
import type {
  Channel,
  Doubt,
  Events,
  EventType,
  FindingStatus,
  Goal,
  HandCheck,
  JournalEvent,
  PlanItem,
  Preflight,
  ReviewSubject,
  Revision,
  Role,
  Run,
  SourceCheck,
  Wording,
} from './events.ts';

export interface Requirement {
  id: string;
  quote: string;
  by: 'code' | 'agent';
  channel?: Channel;
  /** The reason for leaving it out of the verdict. */
  dismissed?: string;
  /** The last change of its quote. */
  changed?: { round: number; from: string };
  /** Its words have changed since anyone last wrote or sent a scenario for it. */
  outdated?: boolean;
}

export interface RecordedScenario {
  /** The version that stands. */
  scenario: Scenario;
  file: string;
  once?: string;
  /** The round that first recorded it. */
  round: number;
  /** The round of its last failure, until a pass counts for it. */
  redIn?: number;
}

export interface Finding extends Wording {
  key: string;
  id: string;
  /** IDs that it lost when branches were merged. */
  oldIds: string[];
  requirement: string | null;
  status: FindingStatus;
  wordedBy: 'tool' | 'agent';
  /** The round that found it. */
  round: number;
  scenarios: string[];
  /** The last run in which it showed. */
  run?: Run;
  explored: Events['explored'][];
  /** `explored`, with the live steps that led to it. */
  path: Events['explored'][];
  /** The ID of the finding that it turned out to be the same as. It is then withdrawn. */
  mergedInto?: string;
  /** Every status that it has had, oldest first. */
  history: { round: number; status: FindingStatus; reason?: string; decidedBy?: string; where?: string }[];
}

export interface Lease {
  id: string;
  role: Role;
  /** What its holder was told. */
  brief?: string;
  /** The requirements of one of two executors. */
  share?: string[];
  ended: boolean;
}

export interface Review {
  subject: ReviewSubject;
  /** Whether a reviewer with a lease of its own made it. */
  independent: boolean;
  items: { id: string; text: string; answer?: string }[];
}

export type Round = Events['round-opened'] & {
  key: string;
  number: number;
  openedAt: string;
  deliveredAt?: string;
  wrappedUpAt?: string;
  preflight?: Preflight;
  grade?: Events['requirements-graded'];
  /** With only the manager's, one agent played the roles in turn. */
  leases: Lease[];
  plan: PlanItem[];
  /** The run that counts for each scenario, in the order of first running. */
  runs: Run[];
  explored: Events['explored'][];
  revisions: Revision[];
  dropped: Events['scenario-dropped'][];
  notCovered: { requirement: string; reason: string }[];
  /** Missing until someone has answered the question. */
  doubts?: (Doubt & { lease?: string })[];
  explained: Events['explained'][];
  sourceChecks: SourceCheck[];
  handChecks: HandCheck[];
  questions: string[];
  goal?: Goal;
  discoveries: { text: string; lease?: string }[];
  reviews: Review[];
  /** One that is still `sent` reads "sent, not confirmed". */
  irreversible: Events['irreversible'][];
  objections: (Events['objection'] & { finding?: string; lesson?: string })[];
};

/** What a journal amounts to. A session has at least one round. */
export interface SessionState {
  id: string;
  /** As the last round read it. */
  task: Task;
  requirements: Requirement[];
  definitions: Definitions;
  scenarios: RecordedScenario[];
  findings: Finding[];
  judgments: Events['judged'][];
  rounds: Round[];
  /** The last of `rounds`. */
  round: Round;
  /** In merge order. */
  events: JournalEvent[];
  /** Whether lines of the journal are unreadable or gone. */
  damaged?: boolean;
}

/** The events of one type, oldest first: of the whole session, or of one round. */
export const eventsOf = <T extends EventType>(state: SessionState, type: T, round?: Round): JournalEvent<T>[] =>
  state.events.filter(
    (event) => event.type === type && (!round || event.round === round.key),
  ) as unknown as JournalEvent<T>[];

/** The requirements that count: those that nobody dismissed. */
export const requirementsOf = (state: SessionState): Requirement[] =>
  state.requirements.filter(({ dismissed }) => dismissed === undefined);

export const scenarioOf = (state: SessionState, id: string): RecordedScenario | undefined =>
  state.scenarios.find(({ scenario }) => scenario.id === id);

export const runOf = (round: Round, id: string): Run | undefined => round.runs.find(({ scenario }) => scenario === id);

export const isOpen = ({ status }: Finding): boolean => status === 'open' || status === 'regressed';
