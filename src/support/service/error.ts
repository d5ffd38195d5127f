import { EXIT, QaError } from '../errors.ts';

export type ServiceFailure = 'unauthorized' | 'not-found' | 'rate-limited' | 'rejected' | 'unavailable' | 'unreadable';

/** A call to an outside service that gave no usable answer. */
export class ServiceError extends QaError {
  constructor(
    readonly failure: ServiceFailure,
    message: string,
    next: string,
    /** Whether the service may have acted all the same, as after a timeout. */
    readonly mayHaveActed: boolean = false,
  ) {
    const passing = failure === 'rate-limited' || failure === 'unavailable';
    super(`service-${failure}`, message, next, passing ? EXIT.unsettled : EXIT.refused);
  }
}

/** For a part that older servers lack, or that most records do not have: "not found" is then no error. */
export async function unlessMissing<T>(reading: Promise<T>): Promise<T | undefined> {
  try {
    return await reading;
  } catch (error) {
    if (error instanceof ServiceError && error.failure === 'not-found') return undefined;
    throw error;
  }
}
