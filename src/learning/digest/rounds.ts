import { shownStatus } from '../../report/facts/findings.ts';
import { dateOf, titleOf } from '../../report/facts/round.ts';
import { stateAt } from '../../session/fold.ts';
import { retroOf } from '../../session/learning.ts';
import { isOpen, type Round, type SessionState } from '../../session/state.ts';
import { type Verdict, verdictSoFar } from '../../session/verdicts.ts';

/** One round, as digests count it. */
export interface RoundSummary {
  session: string;
  task: string;
  round: number;
  date: string;
  verdict: Verdict | 'unfinished';
  /** From the opening to the delivery. */
  ms?: number;
  /** Missing when no transcript was found. */
  tokens?: number;
  found: { id: string; priority: string; title: string }[];
  fixed: string[];
  /** Findings of earlier rounds that it left open. */
  stillOpen: string[];
  /** Findings that wait for a person's decision. */
  awaiting: string[];
  /** Those of its own findings that were withdrawn, in this round or later. */
  withdrawn: string[];
}

export function summaryOf(state: SessionState, round: Round): RoundSummary {
  const { numbers } = retroOf(state, round);
  const own = state.findings.filter((finding) => finding.round === round.number);
  const fixed = state.findings.filter(({ history }) =>
    history.some((change) => change.round === round.number && change.status === 'fixed'),
  );
  const then = { ...stateAt(state, round.number), damaged: state.damaged };
  return {
    session: state.id,
    task: titleOf(state),
    round: round.number,
    date: dateOf(round),
    verdict: round.deliveredAt ? verdictSoFar(then) : 'unfinished',
    ms: round.deliveredAt ? Date.parse(round.deliveredAt) - Date.parse(round.openedAt) : undefined,
    tokens: numbers?.agents.length
      ? numbers.agents.reduce((sum, { tokens }) => sum + tokens.input + tokens.output, 0)
      : undefined,
    found: own
      .filter(({ status }) => status !== 'withdrawn')
      .map(({ id, priority, title }) => ({ id, priority, title })),
    fixed: fixed.map(({ id }) => id),
    stillOpen: then.findings.filter((one) => isOpen(one) && one.round < round.number).map(({ id }) => id),
    awaiting: then.findings.filter(({ status }) => status === 'awaiting-decision').map(({ id }) => id),
    withdrawn: own.filter((one) => shownStatus(one) === 'withdrawn').map(({ id }) => id),
  };
}
