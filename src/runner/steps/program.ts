import type { CheckRecord, StepReport } from '../../model/results.ts';
import { matchText } from '../../scenario/matcher.ts';
import type { Step } from '../../scenario/step.ts';
import { runProgram } from '../../support/run-program.ts';
import { captured } from '../captured.ts';
import { compactReply } from '../print/compact.ts';
import { blocked, emptyReport, reportOf } from '../report.ts';
import { checkOf, contentOf, jsonChecks, saveValues } from './content.ts';
import { throughout } from './repeat.ts';
import type { Setting } from './setting.ts';

const STDERR_LIMIT = 600;

async function once(step: Step<'run'>, setting: Setting): Promise<StepReport> {
  const { root, env, signal, masker, site } = setting.options;
  const { timeoutMs } = setting;
  const ended = await runProgram(step.subject, { cwd: root, env: { ...env, BASE_URL: site.url }, timeoutMs, signal });
  if (signal?.aborted) return blocked('interrupted');
  if (ended.timedOut) {
    return { ...emptyReport(), outcome: 'fail', reason: `the command did not end within ${timeoutMs / 1000}s` };
  }
  const content = contentOf(ended.stdout);
  setting.read(content);
  const unsaved = saveValues(step.save, content, setting);
  const [expected, actual] = [String(step.exit ?? 0), String(ended.exit)];
  const exit: CheckRecord = { what: 'exit code', expected, actual, held: expected === actual, reads: 'status' };
  const report = reportOf([
    exit,
    ...(step.stdout === undefined ? [] : [checkOf('stdout', matchText(step.stdout, ended.stdout), masker)]),
    ...jsonChecks(step.json, content, masker),
    ...unsaved,
  ]);
  const output = compactReply(content, masker, {});
  if (report.outcome === 'pass') return setting.live ? { ...report, shown: output } : report;
  return { ...report, detail: `${output}\n${captured(ended.stderr, masker, STDERR_LIMIT)}`.trim() };
}

/** Runs a program in the project's folder. No shell reads its words. */
export async function runCommand(step: Step<'run'>, setting: Setting): Promise<StepReport> {
  if (setting.options.commands !== 'allow') {
    return blocked('run steps need commands: allow in .qa/profile.yaml', 'denied');
  }
  if (step.stays && step.irreversible) return blocked('stays would repeat an irreversible command');
  const attempt = (): Promise<StepReport> => once(step, setting);
  return throughout(await attempt(), attempt, step.stays, setting.options.signal);
}
