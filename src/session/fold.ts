import type { EventType, JournalEvent } from './events.ts';
import { findingFolds } from './fold/findings.ts';
import type { Folds } from './fold/folds.ts';
import { newRound, roundFolds } from './fold/rounds.ts';
import { scenarioFolds } from './fold/scenarios.ts';
import type { SessionState } from './state.ts';

const FOLDS: Folds = { ...roundFolds, ...scenarioFolds, ...findingFolds };

const compare = (one: string, other: string): number => (one < other ? -1 : one > other ? 1 : 0);

/** Rounds stay whole, in the order of their opening; within one, time decides, and then the writer. */
const mergeOrder = (one: JournalEvent, other: JournalEvent): number =>
  compare(one.round, other.round) ||
  compare(one.at, other.at) ||
  compare(one.writer, other.writer) ||
  one.seq - other.seq;

/** The state that these events amount to, in whatever order they are given. Nothing if they open no round. */
export function fold(id: string, events: readonly JournalEvent[]): SessionState | undefined {
  let state: SessionState | undefined;
  for (const event of events.toSorted(mergeOrder)) {
    if (event.type === 'round-opened') {
      const round = newRound(event, (state?.rounds.length ?? 0) + 1);
      state ??= {
        id,
        task: round.task,
        requirements: [],
        definitions: { actors: {}, fixtures: {}, flows: {}, targets: {}, vars: {} },
        scenarios: [],
        findings: [],
        judgments: [],
        rounds: [],
        round,
        events: [],
      };
      state.rounds.push(round);
      state.round = round;
      state.task = round.task;
    }
    // Without its round's opening, an event would count for the round before, and so for another build.
    if (state?.round.key !== event.round) continue;
    state.events.push(event);
    applyEvent(state, event);
  }
  return state;
}

function applyEvent<T extends EventType>(state: SessionState, event: JournalEvent<T>): void {
  FOLDS[event.type]?.(state, event.data, event);
}

/** The session as it stood at the end of an earlier round. */
export function stateAt(state: SessionState, round: number): SessionState {
  const key = state.rounds[round - 1]?.key ?? state.round.key;
  if (key === state.round.key) return state;
  const events = state.events.filter((event) => event.round <= key);
  return fold(state.id, events) ?? state;
}
