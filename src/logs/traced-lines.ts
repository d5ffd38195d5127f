/** Part of the entry above it: an indented line, or the unindented parts of a Java or Python stack trace. */
const CONTINUATION = /^(\s+\S|Caused by: |Traceback \(|[\w.$]*(Error|Exception)(:|$))/;

const ANY_TRACE_ID = /\b[0-9a-f]{32}\b/;

/** The lines of a plain log that name a trace, each with the stack trace that follows it. */
export function tracedLines(log: string, traceId: string): string[] {
  if (!log.includes(traceId)) return [];
  let inside = false;
  return log.split(/\r?\n/).filter((line) => {
    inside = line.includes(traceId) || (inside && CONTINUATION.test(line) && !ANY_TRACE_ID.test(line));
    return inside;
  });
}
