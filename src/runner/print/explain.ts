import type { StepResult } from '../../model/results.ts';
import { mismatch } from '../report.ts';

export const indented = (text: string): string => text.replace(/^/gm, '  ');

/** What a reader needs besides the reason: other checks that broke, the part that matters, and the server's lines. */
export function explanation(step: StepResult): string[] {
  const others = step.checks.filter((check) => !check.held).slice(1);
  // After a wrong status the body is another document, and each check of it breaks for that one reason.
  const broken = step.kind === 'api' && step.reason.includes('expected status') ? [] : others.map(mismatch);
  const candidates = (step.candidates ?? []).filter((target) => !step.detail?.includes(target));
  return [
    ...[...new Set(broken)].filter((line) => !step.reason.includes(line)).map((line) => `also ${line}`),
    ...(step.detail ? [step.detail] : []),
    ...candidates.map((target) => `near: ${target}`),
    ...(step.logs ?? []).map((line) => `log: ${line}`),
  ];
}
