import type { Revision } from '../../session/events.ts';
import { eventsOf, type Round, type SessionState } from '../../session/state.ts';
import type { Captions } from '../captions.ts';
import { textOf } from './requirements.ts';
import { sentence, some, unique } from './wording.ts';

/** What cleanup could not remove. A later round does not remove it either, so all rounds count. */
export const uncleanedIn = (rounds: Round[]): string[] =>
  unique(rounds.flatMap(({ runs }) => runs.flatMap(({ results }) => results.flatMap(({ leftovers }) => leftovers))));

export function leftoversOf({ rounds }: SessionState, c: Captions): string[] {
  const steps = rounds.flatMap(({ irreversible }) => irreversible).filter(({ status }) => status !== 'approved');
  return unique([
    ...uncleanedIn(rounds),
    ...steps.map(({ status, step }) =>
      c(status === 'sent' ? 'leftovers.unconfirmed' : 'leftovers.irreversible', { step }),
    ),
  ]);
}

export const sideFindingsOf = (state: SessionState): string[] =>
  unique(eventsOf(state, 'side-finding-noted', state.round).map(({ data }) => data.text));

export const questionsOf = ({ round }: SessionState, c: Captions): string[] => [
  ...round.questions,
  ...(round.doubts ?? []).filter(({ requirement }) => !requirement).map(({ text }) => c('shortfall.doubt', { text })),
  ...round.objections
    .filter(({ finding, lesson }) => !finding && !lesson)
    .map(({ text }) => c('questions.objection', { text })),
];

/** Server errors and page exceptions in scenarios that did not fail, and what was said of them. */
export function errorsSeenIn(round: Round, c: Captions): string[] {
  const seen = new Map<string, string[]>();
  for (const { scenario, results } of round.runs.filter(({ outcome }) => outcome !== 'fail')) {
    for (const { kind, text } of results.flatMap(({ steps }) => steps.flatMap(({ observations }) => observations))) {
      if (kind === 'server-error' || kind === 'page-exception') seen.set(text, [...(seen.get(text) ?? []), scenario]);
    }
  }
  return [
    ...[...seen].map(([text, ids]) => `${sentence(text)} ${c('observed.in', { scenarios: some(unique(ids), c) })}`),
    ...round.explained.map(({ kind, text }) => `${sentence(kind)} ${sentence(c('observed.explained', { text }))}`),
  ];
}

export interface Change {
  text: string;
  old: string[];
  new: string[];
}

function revisionText(revision: Revision, round: number, c: Captions): string {
  const { scenario, taken, kind, red, needs, why, approvedBy } = revision;
  const how = !taken ? (`needs-${needs ?? 'why'}` as const) : kind === 'repair' ? kind : red ? 'red' : 'green';
  return [
    c(`revision.${how}`, { scenario, round, stated: revision.stated?.join(', ') }),
    why && sentence(c('revision.why', { text: why })),
    approvedBy && c('revision.approved', { who: approvedBy }),
  ]
    .filter(Boolean)
    .join(' ');
}

const worded = (text: string): Change => ({ text: sentence(text), old: [], new: [] });

/** Each requirement, scenario and guard that was changed, the scenarios of the latest round first. */
export function changedExpectations(state: SessionState, c: Captions): Change[] {
  const requirements = state.requirements.flatMap((requirement) => {
    const { id, changed } = requirement;
    if (!changed) return [];
    const text = c('requirement.changed', { id, round: changed.round });
    return { text, old: [textOf({ ...requirement, quote: changed.from })], new: [textOf(requirement)] };
  });
  const scenarios = state.rounds.toReversed().flatMap(({ revisions, dropped, number: round }) => [
    ...revisions.map((revision) => ({ text: revisionText(revision, round, c), old: revision.old, new: revision.new })),
    ...dropped.map(({ scenario, by, reason }) => {
      const what = c(by ? 'revision.replaced' : 'revision.dropped', { scenario, round, other: by });
      return worded(`${what} ${c('revision.why', { text: reason })}`);
    }),
  ]);
  const guards = eventsOf(state, 'guards-changed', state.round).at(-1)?.data.guards ?? [];
  return [
    ...requirements,
    ...scenarios,
    ...guards.map(({ change, promise }) => worded(c(`guard.${change}`, { promise }))),
  ];
}
