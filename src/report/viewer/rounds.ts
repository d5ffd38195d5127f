import { verdictSoFar } from '../../session/verdicts.ts';
import { changesOf, statesOf } from '../facts/history.ts';
import { changedExpectations } from '../facts/loose-ends.ts';
import { buildOf, dateOf, placeOf } from '../facts/round.ts';
import { capitalised, sentence } from '../facts/wording.ts';
import { type Content, type Html, html } from './html.ts';
import { block, folded, type Page, term, verdictBadge } from './parts.ts';
import { scenariosOf } from './scenarios.ts';

/** Each round with what it changed, the latest first. The earlier ones bring their own evidence. */
export function historyOf(page: Page): Html {
  const { c } = page;
  const rounds = statesOf(page.state)
    .toReversed()
    .map((state, age) => {
      const { round } = state;
      const scenarios = age > 0 && scenariosOf({ ...page, state }, false);
      return html`<li class="padded stack">
        <div class="line"><h3>${c('round.number', { round: round.number })}</h3> ${verdictBadge(verdictSoFar(state), c)}
          <small>${dateOf(round)} · ${placeOf(round)} · ${c('build')}: ${buildOf(round, c)}
            ${!round.deliveredAt && ` · ${c('round.unfinished')}`}</small></div>
        <p>${sentence(capitalised(changesOf(state, c)))}</p>
        ${scenarios && folded(c('scenarios'), scenarios)}
      </li>`;
    });
  return html`<ol class="card rows">${rounds}</ol>`;
}

export function revisionsOf({ state, c }: Page): Content {
  const side = (lines: string[]): Content => lines.length > 0 && block(lines.join('\n'), c);
  const changes = changedExpectations(state, c).map((change) => {
    const sides = [
      term(c('revision.old'), side(change.old), 'plain'),
      term(c('revision.new'), side(change.new), 'warn'),
    ];
    return html`<li class="padded stack"><p>${change.text}</p>${sides.some(Boolean) && html`<dl class="versus">${sides}</dl>`}</li>`;
  });
  return changes.length > 0 && html`<ul class="card rows">${changes}</ul>`;
}
