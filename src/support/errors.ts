/** The exit codes of every command. */
export const EXIT = { done: 0, failed: 1, refused: 2, unsettled: 3, fault: 4 } as const;
export type ExitCode = (typeof EXIT)[keyof typeof EXIT];

/** An error for the user. `message` names the place and the cause; `next` is the remedy. */
export class QaError extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly next: string,
    readonly exit: ExitCode = EXIT.refused,
  ) {
    super(message);
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** The system's code of an error, such as `ENOENT`. */
export const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException | undefined)?.code;

/** Ends an exhaustive switch. */
export function unreachable(value: never): never {
  throw new Error(`unhandled case: ${JSON.stringify(value)}`);
}
