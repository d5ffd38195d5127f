import type { CaptionKey } from '../captions.ts';
import { autotestFacts, fixLoopOf, unautomated } from '../facts/automation.ts';
import { errorsSeenIn, leftoversOf, questionsOf, sideFindingsOf } from '../facts/loose-ends.ts';
import { caveatsOf, limitsOf, methodOf } from '../facts/round.ts';
import { capitalised, sentence } from '../facts/wording.ts';
import { type Html, html } from './html.ts';
import { list, type Page, term } from './parts.ts';

/** How the round was made, and what it leaves open. */
export function notesOf({ state, c }: Page): Html {
  const { round } = state;
  const byHand = round.handChecks.map((check) =>
    (['open', 'do', 'see'] as const).map((key) => sentence(`${c(`by-hand.${key}`)}: ${check[key]}`)).join(' '),
  );
  const autotests = autotestFacts(state, c).map(
    ({ file, covers, status, cost }) => `${file} (${covers}; ${cost}). ${status}`,
  );
  const notes: [CaptionKey, string[]][] = [
    ['method', [methodOf(state, c), ...fixLoopOf(state, c)]],
    ['result.preflight', caveatsOf(round, c)],
    ['by-hand', byHand],
    ['questions', questionsOf(state, c)],
    ['observed', errorsSeenIn(round, c)],
    ['findings.side', sideFindingsOf(state)],
    ['leftovers', leftoversOf(state, c)],
    ['automation', [...autotests, ...unautomated(state, c)]],
    ['limits', [capitalised(limitsOf(round, c))]],
  ];
  return html`<dl class="card padded stack">
    ${notes.map(([key, lines]) => term(c(key), lines.length > 1 ? list(lines) : lines[0]))}
  </dl>`;
}
