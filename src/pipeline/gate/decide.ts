import { isOpen, type SessionState } from '../../session/state.ts';
import { verdictsOf } from '../../session/verdicts.ts';
import { EXIT, type ExitCode } from '../../support/errors.ts';
import { namesOf } from './change.ts';
import type { GateRecord } from './records.ts';
import { withWaivers } from './waivers.ts';

/** All that the gate goes by. */
export interface Facts {
  state?: SessionState;
  /** Whether journal lines are unreadable or gone. */
  damaged: boolean;
  /** Whether the task's criteria differ from those of the last round. */
  taskChanged: boolean;
  /** The build that is there now, if anything tells. */
  build?: string;
  /** Whether the last round ran in this call. */
  replayed: boolean;
  /** Those that hold for the present code, oldest first. */
  records: GateRecord[];
  reviewRequired: boolean;
  authors: string[];
}

export interface Ruling {
  /** One word for programs, such as `passed`, `skipped` or `stale`. */
  code: string;
  exit: ExitCode;
  reason: string;
  next?: string;
}

const RETEST = 'Test it: `qa run TASK`, or `qa gate TASK --replay`.';

const open = (code: string, reason: string): Ruling => ({ code, exit: EXIT.done, reason });
const unsettled = (code: string, reason: string, next: string): Ruling => ({
  code,
  exit: EXIT.unsettled,
  reason,
  next,
});

export const lastOf = <Kind extends GateRecord['kind']>(records: GateRecord[], kind: Kind) =>
  records.findLast((record): record is Extract<GateRecord, { kind: Kind }> => record.kind === kind);

function staleness({ round }: SessionState, { build, replayed }: Facts): Ruling | undefined {
  if (replayed) return undefined;
  if (build === undefined && round.build.id === undefined) {
    return unsettled(
      'unknown-build',
      `Nothing shows that round ${round.number} tested this build.`,
      'Repeat this with --replay.',
    );
  }
  if (build === round.build.id) return undefined;
  const reason = `Round ${round.number} tested the build ${round.build.id ?? '(unknown)'}, and this is ${build ?? '(unknown)'}.`;
  return unsettled('stale', reason, round.build.given ? `Name the build with --build. Or: ${RETEST}` : RETEST);
}

/** The round's side of the gate. */
export function ruleOnRound(facts: Facts): Ruling {
  const { state, records } = facts;
  const verdict = state && withWaivers(state).verdict;
  if (facts.damaged) return unsettled('damaged', 'The journal is damaged.', '`qa check` names the lines.');
  const skip = lastOf(records, 'skip');
  if (skip && verdict !== 'fail') return open('skipped', `QA is skipped: ${skip.reason}.`);
  if (!state) return unsettled('never-run', 'This task has had no round.', 'Test it: `qa run TASK`.');
  const { number, deliveredAt, preflight } = state.round;
  const accepted = verdict === 'inconclusive' && deliveredAt ? lastOf(records, 'acceptance') : undefined;
  const stale = staleness(state, facts);
  // An application that did not answer named no build.
  const unnamed = stale?.code === 'unknown-build' || preflight?.reachable === false;
  if (accepted && (!stale || unnamed)) {
    return open('unverified', `Round ${number} is inconclusive, and ${accepted.by} accepted that: ${accepted.note}`);
  }
  if (stale && !(verdict === 'fail' && stale.code === 'unknown-build')) return stale;
  if (verdict === 'fail') {
    const failing = verdictsOf(state).requirements.filter((one) => one.verdict === 'fail');
    const ids = [...failing, ...state.findings.filter(isOpen)].map(({ id }) => id).join(', ');
    const reason = `Round ${number} failed: ${ids || 'its goal is not met'}.${skip ? ' A skip does not undo that.' : ''}`;
    return { code: 'failed', exit: EXIT.failed, reason, next: 'Fix it, then repeat this with --replay.' };
  }
  if (!deliveredAt) return unsettled('unfinished', `Round ${number} is not finished.`, '`qa next` says what is due.');
  if (facts.taskChanged)
    return unsettled('task-changed', `The task's criteria have changed since round ${number}.`, RETEST);
  if (verdict === 'pass') return open('passed', `Round ${number} passed on this build.`);
  const accept = ' Or a person accepts it unverified, with --accept REASON --by NAME.';
  const next = `Settle what its report lists, and test again.${verdict === 'inconclusive' ? accept : ''}`;
  return unsettled(verdict ?? 'inconclusive', `Round ${number} is ${verdict}.`, next);
}

export const isAuthor = (person: string, authors: string[]): boolean =>
  namesOf(person).some((name) => authors.includes(name));

/** The diff review's side. Each reviewer's last word counts, and an author's approval never does. */
export function ruleOnReview({ records, reviewRequired, authors }: Facts): Ruling | undefined {
  const reviews = [
    ...new Map(records.flatMap((one) => (one.kind === 'review' ? [[one.by, one] as const] : []))).values(),
  ];
  const rejection = reviews.find(({ approved }) => !approved);
  if (rejection) {
    const reason = `${rejection.by} rejected the diff${rejection.note ? `: ${rejection.note}` : '.'}`;
    return { code: 'review-rejected', exit: EXIT.failed, reason, next: 'Change the code, and have it reviewed again.' };
  }
  const approval = reviews.find(({ by }) => !isAuthor(by, authors));
  if (approval) return open('reviewed', `${approval.by} approved the diff.`);
  if (!reviewRequired) return undefined;
  const next = 'Someone other than its author runs `qa gate TASK --review approve --by NAME`.';
  return unsettled('review-missing', 'This code has no independent diff review.', next);
}
