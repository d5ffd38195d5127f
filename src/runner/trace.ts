import { randomUUID } from 'node:crypto';

/** What ties the server's log lines to one run of a scenario. */
export interface Trace {
  traceId: string;
  since: Date;
}

const randomHex = (): string => randomUUID().replaceAll('-', '');

export const newTrace = (): Trace => ({ traceId: randomHex(), since: new Date() });

export const traceHeaders = ({ traceId }: Trace): Record<string, string> => ({
  traceparent: `00-${traceId}-${randomHex().slice(16)}-01`,
  'x-request-id': traceId,
});
