import { stateAt } from '../../session/fold.ts';
import { type Finding, isOpen, type SessionState } from '../../session/state.ts';
import { verdictsOf } from '../../session/verdicts.ts';
import type { Captions } from '../captions.ts';
import { shownStatus } from './findings.ts';
import { some, unique } from './wording.ts';

const MOVES = [
  'fixed',
  'regressed',
  'open',
  'still-open',
  'awaiting-decision',
  'closed-by-decision',
  'merged',
  'withdrawn',
] as const;

const known = new WeakMap<SessionState, SessionState[]>();

/** The session as it stood at the end of each round, oldest first. */
export function statesOf(state: SessionState): SessionState[] {
  const states = known.get(state) ?? state.rounds.map(({ number }) => stateAt(state, number));
  for (const [at, one] of states.entries()) known.set(one, states.slice(0, at + 1));
  return states;
}

/** What each requirement was in the round before. */
export function verdictsBefore(state: SessionState) {
  const before = statesOf(state).at(-2);
  return new Map((before ? verdictsOf(before).requirements : []).map(({ id, verdict }) => [id, verdict]));
}

function moveOf(finding: Finding, round: number): (typeof MOVES)[number] | undefined {
  if (finding.history.at(-1)?.round === round) return shownStatus(finding);
  return isOpen(finding) ? 'still-open' : undefined;
}

/** What the last round changed: its findings by what happened to them, and the requirements with another verdict. */
export function changesOf(state: SessionState, c: Captions): string {
  const findings = MOVES.flatMap((move) => {
    const ids = state.findings.filter((finding) => moveOf(finding, state.round.number) === move).map(({ id }) => id);
    return ids.length ? c(`changes.${move}`, { ids: some(ids, c) }) : [];
  });
  const earlier = verdictsBefore(state);
  const moved = verdictsOf(state).requirements.filter(({ id, verdict }) => (earlier.get(id) ?? verdict) !== verdict);
  const requirements = unique(moved.map(({ verdict }) => verdict)).map((now) => {
    const ids = moved.filter(({ verdict }) => verdict === now).map(({ id }) => id);
    return c('changes.requirement', { verdict: c(`verdict.${now}`), ids: some(ids, c) });
  });
  const changes = [...findings, ...requirements].join('; ');
  return changes || c(state.round.number === 1 ? 'changes.first' : 'changes.none');
}
