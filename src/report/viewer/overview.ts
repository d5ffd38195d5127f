import { verdictSoFar, verdictsOf } from '../../session/verdicts.ts';
import { type RequirementFacts, requirementFacts, textOf } from '../facts/requirements.ts';
import { buildOf, dateOf, goalOf, headlineOf, placeOf, titleOf, unfinishedOf } from '../facts/round.ts';
import { capitalised, sentence } from '../facts/wording.ts';
import { type Content, type Html, html } from './html.ts';
import { anchor, badge, type Page, scenarioAnchor, term, toneOf, verdictBadge } from './parts.ts';

export function header({ state, c }: Page): Html {
  const { round, task } = state;
  const { requirements } = verdictsOf(state);
  const verdict = verdictSoFar(state);
  const unfinished = unfinishedOf(state, c);
  const linked = task.url !== undefined && /^https?:\/\//i.test(task.url);
  return html`<header class="stack">
    <p class="soft">${c('report')} · ${c('round.dated', { round: round.number, date: dateOf(round) })}</p>
    <h1>${titleOf(state)}</h1>
    <div class="verdict card padded edged stack ${toneOf(verdict)}">
      <p class="line"><strong>${c('verdict')}: ${c(`verdict.${verdict}`)}</strong> <span>${headlineOf(state, c)}</span></p>
      ${unfinished && html`<p class="reason warn">${unfinished}</p>`}
      <div class="meter" aria-hidden="true">${requirements.map((one) => html`<span class="${toneOf(one.verdict)}"></span>`)}</div>
      <dl class="facts">
        ${term(c('goal'), capitalised(goalOf(state, c)))} ${term(c('environment'), placeOf(round))} ${term(c('build'), buildOf(round, c))}
        ${term(c('task'), linked && html`<a href="${task.url}" rel="noreferrer">${task.key ?? task.title}</a>`)}
      </dl>
    </div>
  </header>`;
}

function requirementRow(requirement: RequirementFacts, { state, c }: Page): Html {
  const { id, text, verdict, was, runs, findings, failures, shortfalls, labels } = requirement;
  const links = [
    ...findings.map((finding) => html`<a href="#${anchor('finding', finding.id)}">${finding.id}</a>`),
    ...runs.map(({ scenario }) => html`<a href="#${scenarioAnchor(state.round.number, scenario)}">${scenario}</a>`),
  ];
  const notes = [...failures, ...shortfalls, ...labels.map(capitalised).map(sentence)];
  return html`<li class="requirement"><span class="key">${id}</span>
    <div><p>${text}</p>${notes.map((note) => html`<p class="soft">${note}</p>`)}<p class="line soft">${links}</p></div>
    <span>${was && html`<small>${was}</small>`} ${verdictBadge(verdict, c)}</span></li>`;
}

export function requirementsOf(page: Page): Content {
  const { state, c } = page;
  const dismissed = state.requirements
    .filter((one) => one.dismissed !== undefined)
    .map(
      (one) => html`<li class="requirement"><span class="key">${one.id}</span>
        <div><p>${textOf(one)}</p><p class="soft">${one.dismissed}</p></div>${badge(c('requirement.dismissed'))}</li>`,
    );
  const rows = [...requirementFacts(state, c).map((requirement) => requirementRow(requirement, page)), ...dismissed];
  return rows.length > 0 && html`<ul class="card rows">${rows}</ul>`;
}
