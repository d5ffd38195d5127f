import type { RequestRecord, StepResult } from '../../model/results.ts';
import type { Captions } from '../captions.ts';
import { checkLines, requestLine, stepName } from '../facts/step.ts';
import { type Content, type Html, html } from './html.ts';
import { badge, block, figure, folded, list, type Page, term, toneOf, verdictBadge } from './parts.ts';

const message = (headers: Record<string, string> = {}, body = ''): string =>
  [
    Object.entries(headers)
      .map(([name, value]) => `${name}: ${value}`)
      .join('\n'),
    body,
  ]
    .filter(Boolean)
    .join('\n\n');

function request(record: RequestRecord, c: Captions): Html {
  const line = html`<code>${requestLine(record, c)}</code> <small>${c('viewer.ms', { ms: Math.round(record.ms) })}</small>`;
  const sent = message(record.requestHeaders, record.requestBody);
  const reply = message(record.replyHeaders, record.replyBody);
  if (!sent && !reply) return html`<p>${line}</p>`;
  const sides = [
    term(c('viewer.request'), sent && block(sent, c), 'plain'),
    term(c('viewer.reply'), reply && block(reply, c), 'plain'),
  ];
  return folded(line, html`<dl class="versus">${sides}</dl>`);
}

function step(result: StepResult, page: Page): Html {
  const { c } = page;
  const { outcome, source, as, reason, detail, logs } = result;
  const seen = [
    ...checkLines(result, c),
    ...[...result.effects, ...result.observations].map(({ kind, text }) => `${kind}: ${text}`),
  ];
  return html`<li class="step stack ${toneOf(outcome)}">
    <p><span class="key">${stepName(result, c)}.</span> <code>${source.text}</code>
      ${outcome !== 'pass' && verdictBadge(outcome, c)} ${as && html`<small>${c('step.as', { actor: as })}</small>`}
      ${result.labels?.map((label) => badge(c(`label.${label}`), 'warn'))}</p>
    ${reason && html`<p class="reason">${reason}</p>`}
    ${result.requests.map((record) => request(record, c))}
    ${seen.length > 0 && html`<div class="soft">${list(seen)}</div>`}
    ${detail && block(detail, c)}
    ${!!logs?.length && folded(c('finding.logs'), block(logs.join('\n'), c), true)}
    ${result.pictures?.map((picture) => figure(picture, c(`picture.${picture.kind}`), page))}
  </li>`;
}

/** Each step with its requests, checks and pictures. */
export const stepList = (steps: StepResult[], page: Page): Content =>
  steps.length > 0 && html`<ol class="steps">${steps.map((result) => step(result, page))}</ol>`;
