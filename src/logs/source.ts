/** Allows for a server whose clock differs from this machine's. */
export const SKEW_MS = 5 * 60_000;

/** Where a server's log is kept. A source that cannot be read whole throws; it never gives part of the lines. */
export interface LogSource {
  /** The lines of one trace, oldest first. */
  lines(traceId: string, since: Date): Promise<string[]>;
  /** Whether it holds any recent line at all; if not, an empty answer from it means nothing. */
  alive(since: Date): Promise<boolean>;
}
