import type { SessionState } from '../../session/state.ts';
import { verdictSoFar } from '../../session/verdicts.ts';
import type { Captions } from '../captions.ts';
import { changesOf, statesOf } from '../facts/history.ts';
import { buildOf, dateOf, placeOf } from '../facts/round.ts';
import { table, text } from '../markdown.ts';

/** One row for each round, the latest first. */
export function roundTable(state: SessionState, c: Captions): string {
  const rows = statesOf(state).map((then) => {
    const { round } = then;
    const verdict = c(`verdict.${verdictSoFar(then)}`);
    const settled = round.deliveredAt ? verdict : `${verdict} (${c('round.unfinished')})`;
    return [String(round.number), dateOf(round), placeOf(round), buildOf(round, c), settled, changesOf(then, c)];
  });
  const head = [c('round'), c('date'), c('environment'), c('build'), c('verdict'), c('changes')];
  return table(
    head.map(text),
    rows.reverse().map((cells) => cells.map(text)),
  );
}
