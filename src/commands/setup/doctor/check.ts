import { QaError } from '../../../support/errors.ts';

/** `unverified` is set up, and was not seen to work. `none` is not set up, and has its degradation. */
export type State = 'ok' | 'failed' | 'unverified' | 'none';

export interface Check {
  name: string;
  state: State;
  detail: string;
}

export const check = (name: string, state: State, detail: string): Check => ({ name, state, detail });

/** Tries something that says what it saw, or throws why it could not. */
export async function tried(name: string, attempt: () => Promise<string>): Promise<Check> {
  try {
    return check(name, 'ok', await attempt());
  } catch (error) {
    if (!(error instanceof QaError)) throw error;
    return check(name, 'failed', `${error.message} ${error.next}`);
  }
}
