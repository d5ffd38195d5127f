import type { Picture } from '../../model/results.ts';
import type { Run } from '../../session/events.ts';
import type { SessionState } from '../../session/state.ts';
import { clip } from '../../support/text.ts';
import type { Captions } from '../captions.ts';
import { type Content, type Html, html } from './html.ts';

/** All that the page is made from. */
export interface Page {
  state: SessionState;
  c: Captions;
  /** A picture as a `data:` address, if it can be shown. */
  image(picture: Picture): string | undefined;
  /** A run's results with every request in full, where this checkout has them. */
  resultsOf(run: Run): Run['results'];
}

export type Tone = 'good' | 'bad' | 'warn' | 'plain';

const TONES: Partial<Record<string, Tone>> = {
  pass: 'good',
  fixed: 'good',
  fail: 'bad',
  open: 'bad',
  regressed: 'bad',
  partial: 'warn',
  blocked: 'warn',
  inconclusive: 'warn',
  'awaiting-decision': 'warn',
};

/** The colour of a verdict, an outcome or a finding's status. The word always stands beside it. */
export const toneOf = (status: string): Tone => TONES[status] ?? 'plain';

export const badge = (word: string, tone: Tone = 'plain'): Html => html`<span class="badge ${tone}">${word}</span>`;

export const verdictBadge = (
  verdict: 'pass' | 'fail' | 'partial' | 'blocked' | 'inconclusive' | 'not-covered' | 'not-reached',
  c: Captions,
): Html => badge(c(`verdict.${verdict}`), toneOf(verdict));

/** An id for an element, whatever its name holds. */
export const anchor = (kind: string, name: string): string =>
  `${kind}-${name.replace(/[^a-zA-Z\d-]/g, (char) => `_${char.charCodeAt(0).toString(16)}_`)}`;

export const scenarioAnchor = (round: number, id: string): string => anchor(`round-${round}`, id);

export const term = (name: string, value: Content, tone?: Tone): Content =>
  !!value && html`<div class="${tone}"><dt>${name}</dt><dd>${value}</dd></div>`;

export const list = (items: Content[]): Content =>
  items.length > 0 && html`<ul class="listed">${items.map((item) => html`<li>${item}</li>`)}</ul>`;

export const folded = (summary: Content, body: Content, open = false): Html =>
  html`<details ${open && 'open'}><summary>${summary}</summary><div class="stack">${body}</div></details>`;

const LONGEST_BLOCK = 20_000;

/** Captured text as it was. A long one is cut, and says so. */
export const block = (text: string, c: Captions): Html =>
  html`<pre>${clip(text, LONGEST_BLOCK)}</pre>
  ${text.length > LONGEST_BLOCK && html`<small>${c('viewer.cut', { count: text.length })}</small>`}`;

export function figure(picture: Picture, description: string, { image, c }: Page): Html {
  const source = image(picture);
  if (!source) return html`<p class="soft">${c('viewer.no-picture')}</p>`;
  return html`<figure><label><img src="${source}" alt="${description}">
    <input type="checkbox"> <small>${c('viewer.enlarge')}</small></label></figure>`;
}
