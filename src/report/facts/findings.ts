import { type Picture, PRIORITIES, type ScenarioResult, type StepResult } from '../../model/results.ts';
import type { Wording } from '../../session/events.ts';
import { failureOf } from '../../session/failure.ts';
import { type Finding, isOpen, runOf, type SessionState } from '../../session/state.ts';
import type { Captions } from '../captions.ts';
import { labelsOf } from './labels.ts';
import { sentence } from './wording.ts';

/** The gravest first, and among equals the oldest. */
export const byPriority = (findings: Finding[]): Finding[] =>
  findings.toSorted((one, other) => PRIORITIES.indexOf(one.priority) - PRIORITIES.indexOf(other.priority));

export const isEnded = ({ status }: Finding): boolean => status === 'fixed' || status === 'withdrawn';

/** A finding that joined another is stored as withdrawn, but was no mistake. */
export const shownStatus = ({ status, mergedInto }: Finding): Finding['status'] | 'merged' =>
  status === 'withdrawn' && mergedInto ? 'merged' : status;

/** An agent's, unless it says otherwise. */
export type Words = Wording & Partial<Pick<Finding, 'wordedBy'>>;

/** The tool's title is the effect that the scenario was to show, so it must be turned round. */
export const symptomOf = ({ wordedBy, title }: Words, c: Captions): string =>
  wordedBy === 'tool' ? c('finding.broken', { effect: title }) : title;

export const contrastOf = ({ expected, actual }: Words, c: Captions): string =>
  [
    expected && `${c('finding.expected')}: ${sentence(expected)}`,
    actual && `${c('finding.actual')}: ${sentence(actual)}`,
  ]
    .filter(Boolean)
    .join(' ');

export interface Evidence {
  /** From the set-up to the step that showed it. */
  steps: StepResult[];
  row?: ScenarioResult['row'];
  picture?: Picture;
  /** The part of the page or the reply that matters. */
  detail?: string;
  logs: string[];
}

export function evidenceOf({ run, path }: Finding): Evidence {
  const failure = run && failureOf(run);
  const all = failure?.result.steps ?? path.flatMap((one) => one.steps);
  const steps = (failure ? all.slice(0, all.indexOf(failure.step) + 1) : all).filter(
    ({ phase, outcome }) =>
      phase !== 'login' && outcome !== 'not-reached' && (phase !== 'cleanup' || outcome === 'fail'),
  );
  const pictures = [...steps.toReversed().flatMap((step) => step.pictures ?? []), ...(failure?.result.pictures ?? [])];
  const best = (kind: Picture['kind']): Picture | undefined => pictures.find((picture) => picture.kind === kind);
  return {
    steps,
    row: failure?.result.row,
    picture: best('difference') ?? best('close-up') ?? best('page'),
    detail: steps.findLast(({ outcome }) => outcome !== 'pass')?.detail,
    logs: steps.flatMap(({ logs }) => logs ?? []),
  };
}

/** What a reader must know beside the finding's own words. */
export function notesOf(state: SessionState, finding: Finding, c: Captions): string[] {
  const { round } = state;
  const { status, history, oldIds, run } = finding;
  const older = finding.round < round.number;
  const seenAgain = finding.scenarios.some((id) => runOf(round, id)?.outcome === 'fail');
  const untouched = history.at(-1)?.round !== round.number && !seenAgain;
  return [
    status === 'regressed' && c('label.regressed', { round: history.at(-1)?.round }),
    older && status !== 'fixed' && c('label.since', { round: finding.round }),
    older && isOpen(finding) && untouched && c('label.not-rechecked'),
    oldIds.length > 0 && c('label.old-id', { ids: oldIds.join(', ') }),
    finding.known !== undefined && c('label.known', { text: finding.known }),
    ...(run ? labelsOf(state, run, c) : []),
    finding.wordedBy === 'tool' && c('label.tool-worded'),
  ].filter((note) => note !== false);
}

/** How a finding came to be fixed, withdrawn or closed. Empty while it stands. */
export function endingOf(finding: Finding, c: Captions): string {
  const { status, history, round: found } = finding;
  if (shownStatus(finding) === 'merged') return c('finding.merged', { id: finding.mergedInto });
  const { round, reason, decidedBy, where } = history.at(-1) ?? {};
  const parts = [
    status === 'fixed' && c('finding.fixed', { found, round }),
    status === 'withdrawn' && c('finding.withdrawn', { round }),
    status === 'closed-by-decision' && c('finding.decided', { who: decidedBy, where }),
    reason && sentence(`${c('reason')}: ${reason}`),
  ];
  return parts.filter(Boolean).join(' ');
}
