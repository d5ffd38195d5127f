import type { StepReport } from '../../model/results.ts';
import { match } from '../../scenario/matcher.ts';
import type { Step } from '../../scenario/step.ts';
import type { Masker } from '../../secrets/masker.ts';
import { messageOf } from '../../support/errors.ts';
import { captured } from '../captured.ts';
import type { LogReader, RunOptions } from '../options.ts';
import { blocked, emptyReport, reportOf } from '../report.ts';
import type { Trace } from '../trace.ts';
import { checkOf } from './content.ts';
import { throughout, until } from './repeat.ts';
import type { Setting } from './setting.ts';

const MOST_LINES = 8;
const LINE_LIMIT = 300;
/** A line is often written a moment after the reply, so a count must hold this long. */
const LATE_LINES = '300ms';

/** The last lines, those that tell of an error before any others. */
function excerpt(lines: string[], masker: Masker): string[] {
  const errors = lines.filter((line) => /error|exception|fatal|panic/i.test(line));
  const chosen = lines.length > MOST_LINES && errors.length > 0 ? errors : lines;
  return chosen.slice(-MOST_LINES).map((line) => captured(line, masker, LINE_LIMIT));
}

/** The server's lines for a step that did not pass. A source that cannot be read is said so. */
export async function serverLines({ logs, masker }: RunOptions, trace: Trace): Promise<string[] | undefined> {
  try {
    return logs && excerpt(await logs(trace), masker);
  } catch (error) {
    return [`(the logs could not be read: ${masker.text(messageOf(error))})`];
  }
}

async function once(step: Step<'logs'>, reader: LogReader, { options, trace, live }: Setting): Promise<StepReport> {
  const { masker } = options;
  let lines: string[];
  try {
    lines = await reader(trace);
  } catch (error) {
    return blocked(`the logs could not be read: ${masker.text(messageOf(error))}`);
  }
  if (lines.length === 0) {
    const reason = `no log line has the trace id ${trace.traceId}, so the logs prove nothing`;
    return { ...emptyReport(), outcome: 'inconclusive', reason };
  }
  const query = step.subject.toLowerCase();
  const found = query === '*' ? lines : lines.filter((line) => line.toLowerCase().includes(query));
  const count = match(step.count ?? { gte: 1 }, found.length);
  const report = reportOf([checkOf(`log lines with "${step.subject}"`, count, masker)]);
  const shown = excerpt(found.length > 0 ? found : lines, masker).join('\n');
  if (report.outcome !== 'pass') return { ...report, detail: shown, logs: [] };
  return live && found.length > 0 ? { ...report, shown } : report;
}

/** Counts this scenario's log lines that contain the query, in any letter case. `*` takes all. */
export async function runLogs(step: Step<'logs'>, setting: Setting): Promise<StepReport> {
  const { logs, signal } = setting.options;
  if (!logs) return blocked('logs steps need a logs source in .qa/profile.yaml');
  const attempt = (): Promise<StepReport> => once(step, logs, setting);
  const first = await until(attempt, setting.timeoutMs, signal);
  return throughout(first, attempt, step.stays ?? (step.count === undefined ? undefined : LATE_LINES), signal);
}
