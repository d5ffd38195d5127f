import { type Finding, runOf } from '../../session/state.ts';
import { byPriority, endingOf, evidenceOf, isEnded, notesOf, shownStatus, symptomOf } from '../facts/findings.ts';
import { reproduction } from '../facts/reproduction.ts';
import { capitalised, sentence } from '../facts/wording.ts';
import { type Content, type Html, html } from './html.ts';
import { anchor, badge, block, figure, folded, type Page, scenarioAnchor, term, toneOf } from './parts.ts';

function card(finding: Finding, page: Page): Html {
  const { state, c } = page;
  const { id, status, priority, requirement, wordedBy } = finding;
  const evidence = evidenceOf(finding);
  const steps = reproduction(evidence, c).map(
    (phrase) => html`<li>${phrase.map((part, at) => (at % 2 ? html`<code>${part}</code>` : part))}</li>`,
  );
  const value = (words: string): Content => (wordedBy === 'tool' ? html`<code>${words}</code>` : words);
  const notes = [sentence(capitalised(notesOf(state, finding, c).join('; '))), endingOf(finding, c)].join(' ').trim();
  const scenarios = finding.scenarios.filter((scenario) => runOf(state.round, scenario));
  const more = (['risk', 'decision', 'cause'] as const).map((key) => term(c(`finding.${key}`), finding[key]));
  const body = html`<div class="finding"><div class="stack">
      <dl class="versus">${term(c('finding.expected'), value(finding.expected), 'plain')}
        ${term(c('finding.actual'), value(finding.actual), isEnded(finding) ? 'plain' : 'bad')}</dl>
      ${more.some(Boolean) && html`<dl class="stack">${more}</dl>`}
      ${steps.length > 0 && folded(c('finding.steps'), html`<ol class="listed">${steps}</ol>`, true)}
      ${evidence.logs.length > 0 && folded(c('finding.logs'), block(evidence.logs.join('\n'), c), true)}
    </div>${evidence.picture && figure(evidence.picture, c('finding.picture', { id }), page)}</div>`;
  return html`<article class="card padded edged stack ${toneOf(status)}" id="${anchor('finding', id)}">
    <p class="line"><span class="key">${id}</span> ${badge(c(`status.${shownStatus(finding)}`), toneOf(status))} ${badge(priority)}
      ${requirement !== null && badge(requirement)}
      ${scenarios.map((one) => html`<a class="soft" href="#${scenarioAnchor(state.round.number, one)}">${one}</a>`)}</p>
    <h3>${symptomOf(finding, c)}</h3>
    ${isEnded(finding) ? folded(c('report.details'), body) : body}
    ${notes && html`<p class="soft">${notes}</p>`}
  </article>`;
}

/** The findings that stand, gravest first, and then those that ended. */
export function findingsOf(page: Page): Content {
  const findings = byPriority(page.state.findings);
  const ordered = [...findings.filter((finding) => !isEnded(finding)), ...findings.filter(isEnded)];
  return ordered.length > 0 && html`<div class="stack">${ordered.map((finding) => card(finding, page))}</div>`;
}
