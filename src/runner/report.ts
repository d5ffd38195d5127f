import type { BlockedBy, CheckRecord, Outcome, StepReport, StepResult } from '../model/results.ts';

export const emptyReport = (): StepReport => ({
  outcome: 'pass',
  reason: '',
  checks: [],
  requests: [],
  effects: [],
  observations: [],
});

export const blocked = (reason: string, blockedBy?: BlockedBy): StepReport => ({
  ...emptyReport(),
  outcome: 'blocked',
  reason,
  ...(blockedBy && { blockedBy }),
});

/** The report of a step that only made these checks. */
export function reportOf(checks: CheckRecord[]): StepReport {
  const broken = checks.find((check) => !check.held);
  if (!broken) return { ...emptyReport(), checks };
  return { ...emptyReport(), outcome: 'fail', reason: mismatch(broken), checks };
}

export const mismatch = ({ what, expected, actual }: CheckRecord): string =>
  what === 'status' ? `expected status ${expected}, got ${actual}` : `${what}: expected ${expected}, got ${actual}`;

/** Whether later steps are not reached. After an inconclusive step they are, since a check may still fail. */
export const stops = ({ outcome }: { outcome: StepResult['outcome'] }): boolean =>
  outcome === 'fail' || outcome === 'blocked';

const WEIGHT: Record<Outcome | 'not-reached', number> = {
  'not-reached': 0,
  pass: 0,
  inconclusive: 1,
  blocked: 2,
  fail: 2,
};

/** Adds to a step what came to light after it. The earlier of two equally bad outcomes stands. */
export function amend(step: StepReport | StepResult, late: StepReport): void {
  step.checks.push(...late.checks);
  step.requests.push(...late.requests);
  step.effects.push(...late.effects);
  step.observations.push(...late.observations);
  if (late.shown) step.shown = late.shown;
  if (late.labels) step.labels = [...new Set([...(step.labels ?? []), ...late.labels])];
  if (late.pictures) step.pictures = [...(step.pictures ?? []), ...late.pictures];
  if (WEIGHT[late.outcome] <= WEIGHT[step.outcome]) return;
  const { outcome, reason, detail, blockedBy } = late;
  Object.assign(step, { outcome, reason, detail, blockedBy });
}

/** The step that settles the outcome of a list; none when all passed. */
export const decisive = (steps: StepResult[]): StepResult | undefined =>
  steps.find(stops) ?? steps.find((step) => step.outcome === 'inconclusive');

/** Ends a step as blocked from deep inside it. */
export class Blocked extends Error {
  constructor(readonly report: StepReport) {
    super(report.reason);
  }
}
