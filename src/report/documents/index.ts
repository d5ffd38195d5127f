import type { EventType } from '../../session/events.ts';
import type { SessionState } from '../../session/state.ts';
import { stringifyJson } from '../../support/json.ts';
import type { CaptionKey } from '../captions.ts';
import { statesOf } from '../facts/history.ts';
import { dateOf } from '../facts/round.ts';
import { text } from '../markdown.ts';
import { digest, sealed } from '../seal.ts';
import { attemptsBody } from './automation.ts';
import { briefsBody, reviewBody } from './briefs.ts';
import { passportDocument } from './passport.ts';
import { planBody } from './plan.ts';
import { reportDocument } from './report.ts';
import { resultBody } from './result.ts';
import { retroBody } from './retro.ts';
import { casesBody } from './services.ts';
import type { View } from './view.ts';

export const PASSPORT = '0-session.md';
export const REPORT = '99-report.md';

/** The files that a round may have, in the order of their numbers. One whose body is empty is left out. */
const ROUND_FILES: [name: string, title: CaptionKey, body: (view: View) => string][] = [
  ['plan', 'plan', planBody],
  ['analyst-task', 'briefing', briefsBody('qa-analyst')],
  ['analyst-result', 'cases', casesBody],
  ['manual-task', 'briefing', briefsBody('manager', 'qa-manual')],
  ['manual-result', 'result', resultBody],
  ['automator-task', 'briefing', briefsBody('qa-automator')],
  ['automator-result', 'automation', attemptsBody],
  ['review', 'review', reviewBody],
  ['retro', 'retro', retroBody],
];

/** Stands for the events that a file was rendered from. Those that change no word of it are left out. */
const basisOf = ({ events }: SessionState, ...silent: EventType[]): string =>
  digest(stringifyJson(events.filter(({ type }) => !['lease-ended', 'wrapped-up', ...silent].includes(type))));

/** Every rendered file of the dated folder, by name. */
export function documentsOf(view: View): Map<string, string> {
  const { state, c } = view;
  const seal = (body: string, basis: string): string => sealed(`${body}\n\n`, state.id, basis, '\n');
  const documents = new Map<string, string>();
  let number = 0;
  for (const then of statesOf(state)) {
    const { round } = then;
    const basis = basisOf(then, 'delivered');
    for (const [name, title, bodyOf] of ROUND_FILES) {
      const body = bodyOf({ ...view, state: then });
      if (!body) continue;
      // 99 is the report's.
      number += number === 98 ? 2 : 1;
      const heading = text(`${c(title)}: ${c('round.dated', { round: round.number, date: dateOf(round) })}`);
      const file = `${number}-${name}${round.number > 1 ? `-${round.number}` : ''}.md`;
      documents.set(file, seal(`# ${heading}\n\n${body}`, basis));
    }
  }
  const basis = basisOf(state);
  const numbered = [...documents.keys()];
  const lastResult = numbered.filter((file) => file.includes('manual-result')).slice(-1);
  documents.set(PASSPORT, seal(passportDocument(view, [...numbered, REPORT]), basis));
  documents.set(REPORT, seal(reportDocument(view, [PASSPORT, ...lastResult]), basis));
  return documents;
}
