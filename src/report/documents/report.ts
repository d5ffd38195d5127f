import { scenarioOf } from '../../session/state.ts';
import { verdictSoFar } from '../../session/verdicts.ts';
import type { CaptionKey } from '../captions.ts';
import { fixLoopOf } from '../facts/automation.ts';
import { changedExpectations, errorsSeenIn, leftoversOf, questionsOf, sideFindingsOf } from '../facts/loose-ends.ts';
import { type RequirementFacts, requirementFacts, textOf } from '../facts/requirements.ts';
import { caveatsOf, dateOf, goalOf, headlineOf, limitsOf, methodOf, titleOf, unfinishedOf } from '../facts/round.ts';
import { capitalised, sentence, unique } from '../facts/wording.ts';
import { blocks, bullets, fence, field, joined, link, type Part, section, table, text } from '../markdown.ts';
import { trackerComment } from '../tracker-text.ts';
import { automationBody } from './automation.ts';
import { findingSections } from './report-findings.ts';
import { roundTable } from './round-table.ts';
import { commentPosts, storedCases } from './services.ts';
import type { View } from './view.ts';

function opening({ state, c }: View): string {
  const { round, task } = state;
  const unfinished = unfinishedOf(state, c);
  const when = c('round.dated', { round: round.number, date: dateOf(round) });
  const verdict = text(c(`verdict.${verdictSoFar(state)}`));
  return blocks(
    `# ${text(`${c('report')} · ${titleOf(state)}`)}`,
    `**${text(c('verdict'))}: ${verdict}** (${text(when)}). ${text(headlineOf(state, c))}`,
    unfinished && `**${text(unfinished)}**`,
    field(c('goal'), text(goalOf(state, c))),
    field(c('task'), task.url && link(task.key ?? task.title, task.url)),
    field(c('method'), text(methodOf(state, c))),
    field(c('result.preflight'), text(caveatsOf(round, c).map(sentence).join(' '))),
    field(c('limits'), text(limitsOf(round, c))),
  );
}

function confirmed({ id, text: quote, was, runs, labels }: RequirementFacts, { state, c }: View): string {
  const effects = runs.map(({ scenario }) => scenarioOf(state, scenario)?.scenario.effect ?? scenario);
  const checked = unique(effects.map((effect) => effect.replace(/\.$/, ''))).filter(
    (effect) => sentence(effect) !== sentence(quote),
  );
  const notes = [...(checked.length ? [c('confirmed.by', { scenarios: checked.join('; ') })] : []), ...labels];
  const head = `**${text(id)}** ${text(was ? `${sentence(quote)} (${was})` : quote)}`;
  return joined('\n', head, bullets(notes.map((note) => text(sentence(capitalised(note))))));
}

function notCovered(requirements: RequirementFacts[], { state, c }: View): string {
  const short = requirements
    .filter(({ shortfalls }) => shortfalls.length > 0)
    .map(({ id, text: quote, verdict, shortfalls, labels }) => {
      const reasons = [...shortfalls, ...labels.map(capitalised).map(sentence)];
      return [id, quote, c(`verdict.${verdict}`), reasons.join(' ')];
    });
  const dismissed = state.requirements.flatMap((one) =>
    one.dismissed === undefined ? [] : [[one.id, textOf(one), c('requirement.dismissed'), one.dismissed]],
  );
  const rows = [...short, ...dismissed].map((cells) => cells.map(text));
  const head = [c('requirement'), c('status'), c('reason')].map(text);
  return table(
    head,
    rows.map(([id, quote, ...rest]) => [`**${id}** ${quote}`, ...rest]),
  );
}

function byHand({ state, c }: View): string {
  const head = [c('requirement'), c('by-hand.open'), c('by-hand.do'), c('by-hand.see')];
  const rows = state.round.handChecks.map((check) => [check.requirement ?? '—', check.open, check.do, check.see]);
  return table(
    head.map(text),
    rows.map((cells) => cells.map(text)),
  );
}

const changed = ({ state, c }: View): Part[] =>
  changedExpectations(state, c).map((change) => {
    const marked = (mark: string, lines: string[]): string[] => lines.map((line) => line.replace(/^/gm, `${mark} `));
    const lines = [...marked('-', change.old), ...marked('+', change.new)];
    return blocks(text(change.text), lines.length > 0 && fence(lines.join('\n'), 'diff'));
  });

/** `99-report.md`, for someone who was not there. `details` are the other files of the folder that it leads to. */
export function reportDocument(view: View, details: string[]): string {
  const { state, c } = view;
  const requirements = requirementFacts(state, c);
  const passed = requirements.filter(({ verdict }) => verdict === 'pass');
  const titled = (key: CaptionKey, ...body: Part[]): string => section(2, text(c(key)), ...body);
  return blocks(
    opening(view),
    field(c('report.details'), details.map((file) => link(file, file)).join(', ')),
    titled('history', roundTable(state, c), bullets(fixLoopOf(state, c).map(text))),
    titled('confirmed', bullets(passed.map((requirement) => confirmed(requirement, view)))),
    findingSections(view),
    titled('not-covered', notCovered(requirements, view)),
    titled('by-hand', byHand(view)),
    titled('observed', bullets(errorsSeenIn(state.round, c).map(text))),
    titled('findings.side', bullets(sideFindingsOf(state).map(text))),
    titled('automation', automationBody(view)),
    titled('cases', storedCases(view)),
    titled('revisions', ...changed(view)),
    titled('leftovers', bullets(leftoversOf(state, c).map(text))),
    titled('questions', bullets(questionsOf(state, c).map(text))),
    titled('comment', fence(trackerComment(state, c), 'markdown'), ...commentPosts(view)),
  );
}
