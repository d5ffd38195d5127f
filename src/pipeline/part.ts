import type * as z from 'zod';
import type { Project } from '../profile/project.ts';
import type { RunOptions } from '../runner/options.ts';
import type { Masker } from '../secrets/masker.ts';
import type { NewEvent, Role } from '../session/events.ts';
import type { Session } from '../session/session.ts';
import type { Lease } from '../session/state.ts';
import type { Host } from '../support/host.ts';
import type { Env } from '../support/paths.ts';
import type { Stage, TransitionName } from './table.ts';

/** What the pipeline needs from a door. A command's context is one. */
export interface Caller {
  cwd: string;
  env: Env;
  masker: Masker;
  host: Host;
  signal: AbortSignal;
  progress(line: string): void;
}

/** One call's view of a round. */
export interface Turn {
  project: Project;
  session: Session;
  caller: Caller;
  /** Who is calling. None when the tool itself is. */
  lease?: Lease;
}

/** Something that must be done before the round can leave a stage. */
export interface Gap {
  stage: Stage;
  /** Whose job it is. The manager may do that of a role that has no lease. */
  role: Role;
  /** With two executors, it is the job of the one who has this requirement. */
  requirement?: string;
  /** One line: what is missing, and what settles it. */
  text: string;
  /** A piece of the `qa submit` document that settles it. Pieces are merged; `<…>` marks what is to be filled in. */
  template?: Record<string, unknown>;
}

/** A key of the `qa submit` document. */
export interface SubmitKey<Value = unknown> {
  schema: z.ZodType<Value>;
  roles: Role[];
  /** The row of the transition table that allows it. Default: `submit`, which is open at every stage. */
  transition?: TransitionName;
  /** Gives the events to record. For a piece that is not valid, it calls `refuse` and goes on with the rest. */
  take(value: Value, turn: Turn, refuse: (problem: string) => void): NewEvent[] | Promise<NewEvent[]>;
}

export const submitKey = <Value>(key: SubmitKey<Value>): SubmitKey => key as SubmitKey;

/** Work at a fixed point of a round. It may be repeated after a crash. It returns lines to print. */
type Hook = (turn: Turn) => Promise<string[]> | string[];

/** What one subject adds to a round. Each is a file of its own and a line in `parts.ts`. */
export interface Part {
  submit?: Record<string, SubmitKey>;
  /** Never asked in a round with no agent. */
  gaps?(turn: Turn): Gap[];
  /** A section of this role's brief, in Markdown. */
  brief?(role: Role, turn: Turn): string | undefined;
  /** What the runner is told, such as who approves an irreversible step. */
  runOptions?(turn: Turn): Partial<RunOptions>;
  /** After a round was opened, before the preflight. */
  start?: Hook;
  /** When nothing up to the report is due, before the report is rendered. */
  deliver?: Hook;
  /** After the retro, before the last rendering. */
  wrapUp?: Hook;
}
