import type * as z from 'zod';
import type { Masker } from '../secrets/masker.ts';
import type { ExitCode } from '../support/errors.ts';
import type { Host } from '../support/host.ts';
import type { Env } from '../support/paths.ts';

/** What a door hands to a command. One process may serve many callers, so commands never read `process`. */
export interface Context {
  cwd: string;
  env: Env;
  /** The text behind `-`. */
  stdin(): Promise<string>;
  /** A line for whoever waits: stderr, or an MCP progress notice. */
  progress(line: string): void;
  /** Aborted by Ctrl-C or a cancelled call. */
  signal: AbortSignal;
  masker: Masker;
  host: Host;
  /** Whether a person is at a terminal and can be asked. */
  interactive: boolean;
}

/** What a command answers. Captured text in it is already masked. */
export interface Reply {
  exit?: ExitCode;
  text: string;
  /** What `--json` prints. */
  json: unknown;
  /** PNG files that an MCP client gets as images. */
  images?: string[];
}

/** `read` changes nothing; `local` writes files here; `act` reaches the application or runs programs; `post` writes to another service. */
export type EffectClass = 'read' | 'local' | 'act' | 'post';

export interface Command<Input extends z.ZodObject = z.ZodObject> {
  name: string;
  /** One line. */
  description: string;
  /** More for `--help` and the reference page, such as examples. */
  help?: string;
  effect: EffectClass;
  /** Each key is a flag (`baseUrl` is `--base-url`) unless it is in `positionals`. `.describe()` is its help. */
  input: Input;
  /** Keys taken by position. An array takes the rest, also what follows `--`. */
  positionals?: string[];
  run(input: z.infer<Input>, context: Context): Promise<Reply>;
}

export const command = <Input extends z.ZodObject>(declared: Command<Input>): Command => declared as unknown as Command;

/** Commands by name, each loaded when it is called. */
export type CommandGroup = Record<string, () => Promise<{ default: Command }>>;
