import { dirname, resolve } from 'node:path';
import type { BlockedBy, StepReport } from '../model/results.ts';
import { parseDuration } from '../scenario/duration.ts';
import { fillStep } from '../scenario/fill.ts';
import { isAction, needsPage } from '../scenario/kinds.ts';
import type { Step } from '../scenario/step.ts';
import { QaError } from '../support/errors.ts';
import { oneLine } from '../support/text.ts';
import { noteQuirk, timingFor } from './quirks.ts';
import { Blocked, blocked } from './report.ts';
import type { Seat } from './seat.ts';
import type { Stage } from './stage.ts';
import { runApi } from './steps/api.ts';
import { withControl } from './steps/control.ts';
import { runLogs } from './steps/logs.ts';
import { runCommand } from './steps/program.ts';
import type { Setting } from './steps/setting.ts';

const DEFAULT_TIMEOUT = '5s';

const CAUSES: Record<string, BlockedBy> = {
  'secret-missing': 'secret',
  'no-browser': 'no-browser',
  'browser-lost': 'browser-lost',
};

/** An error that a user can mend, as a blocked step. Any other is a fault of the tool, and is thrown on. */
export function blockedReport(error: unknown, stage: Stage): StepReport {
  if (error instanceof Blocked) return structuredClone(error.report);
  if (!(error instanceof QaError)) throw error;
  const { masker } = stage.setup.options;
  return { ...blocked(oneLine(masker.text(error.message)), CAUSES[error.code]), detail: masker.text(error.next) };
}

async function byKind(step: Step, seat: Seat, stage: Stage, setting: Setting): Promise<StepReport> {
  switch (step.kind) {
    case 'api': {
      const caller = { jar: seat.jar, headers: stage.headersFor(seat, 'api') };
      return seat.sharingCookies(() => runApi(step, caller, setting));
    }
    case 'run':
      return runCommand(step, setting);
    case 'logs':
      return runLogs(step, setting);
    case 'do':
      throw new Error(`the flow ${step.subject} was not written out`);
    default: {
      const tab = await stage.tab(seat);
      const report = await tab.run(step, setting);
      return step.kind === 'absent' ? withControl(step, report, tab.url(), stage) : report;
    }
  }
}

async function attempt(written: Step, stage: Stage, name: string): Promise<StepReport> {
  const { options, scope, scenario, live = false, timeout = DEFAULT_TIMEOUT } = stage.setup;
  if (options.signal?.aborted) return blocked('interrupted');
  const seat = await stage.seat(stage.nameFor(written));
  const step = fillStep(written, { ...scope, vars: { ...seat.login.vars, ...scope.vars } });
  if (step.kind !== 'do' && step.irreversible && !(await options.approve?.(written, scenario))) {
    return blocked('this step is irreversible, and nobody approved it for this run', 'approval');
  }
  const timing = timingFor(step, options.quirks);
  const started = Date.now();
  const report = await byKind(step, seat, stage, {
    options,
    live,
    watched: live && !scenario && !stage.setup.loggingIn?.length,
    name,
    trace: stage.trace,
    timeoutMs: parseDuration((step.kind !== 'do' && step.within) || timing?.within || timeout),
    folder: resolve(options.root, dirname(step.source.file)),
    save: (key, value) => (scope.vars[key] = value),
    read: (content) => (stage.lastRead = content),
  });
  if (timing && report.outcome === 'pass' && Date.now() - started > parseDuration(timeout)) {
    noteQuirk(report, timing, `it took longer than ${timeout}`);
  }
  // Ctrl-C ends each wait on a page at once, so a check that held there may not have lasted.
  const unproven = report.outcome !== 'pass' || (needsPage(step) && !isAction(step));
  return options.signal?.aborted && unproven ? { ...report, ...INTERRUPTED } : report;
}

const INTERRUPTED = { outcome: 'blocked', reason: 'interrupted', blockedBy: undefined, detail: undefined } as const;

/** Fills in a step's variables, and runs it as its actor. `name` is for the files that it stores. */
export const perform = (step: Step, stage: Stage, name: string): Promise<StepReport> =>
  attempt(step, stage, name).catch((error: unknown) => blockedReport(error, stage));
