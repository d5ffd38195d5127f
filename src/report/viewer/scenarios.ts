import type { Run } from '../../session/events.ts';
import { scenarioOf } from '../../session/state.ts';
import { labelsOf } from '../facts/labels.ts';
import { liveSteps, rowValues } from '../facts/step.ts';
import { type Content, type Html, html } from './html.ts';
import { figure, folded, list, type Page, scenarioAnchor, toneOf, verdictBadge } from './parts.ts';
import { stepList } from './steps.ts';

function scenario(run: Run, page: Page, unfold: boolean): Html {
  const { state, c } = page;
  const recorded = scenarioOf(state, run.scenario)?.scenario;
  const rows = page.resultsOf(run).map(({ row, outcome, steps, pictures, leftovers }) => {
    const shown = steps.flatMap((step) => step.pictures ?? []).map(({ sha256 }) => sha256);
    const rest = pictures.filter(({ sha256 }) => !shown.includes(sha256));
    const body = [
      stepList(steps, page),
      list(leftovers.map((left) => `${c('leftovers')}: ${left}`)),
      rest.map((picture) => figure(picture, `${c(`picture.${picture.kind}`)}: ${run.scenario}`, page)),
    ];
    return row
      ? folded(html`${verdictBadge(outcome, c)} <code>${rowValues(row)}</code>`, body, outcome !== 'pass')
      : body;
  });
  return html`<details class="scenario ${toneOf(run.outcome)}" ${unfold && 'open'}>
    <summary>${verdictBadge(run.outcome, c)} <span class="key">${run.scenario}</span>
      <span>${recorded?.effect}</span> <small>${recorded?.covers.join(', ')}</small></summary>
    <div class="stack" id="${scenarioAnchor(state.round.number, run.scenario)}">
      ${run.reason && html`<p class="reason">${run.reason}</p>`} ${list(labelsOf(state, run, c))} ${rows}
    </div>
  </details>`;
}

/** A round's scenarios and its exploration. With `unfold`, the scenarios that did not pass stand open. */
export function scenariosOf(page: Page, unfold: boolean): Content {
  const { runs } = page.state.round;
  const live = liveSteps(page.state.round);
  if (runs.length + live.length === 0) return false;
  return html`<div class="card rows">
    ${runs.map((run) => scenario(run, page, unfold && run.outcome !== 'pass'))}
    ${
      live.length > 0 &&
      html`<details class="scenario"><summary><span class="key">${page.c('result.explored')}</span></summary>
        <div class="stack">${stepList(live, page)}</div></details>`
    }
  </div>`;
}
