import { type Finding, isOpen, type SessionState } from '../session/state.ts';
import { verdictSoFar } from '../session/verdicts.ts';
import { clip, oneLine } from '../support/text.ts';
import type { Captions } from './captions.ts';
import { proofOf, violatedClause } from './documents/finding.ts';
import { byPriority, notesOf, symptomOf } from './facts/findings.ts';
import { changesOf } from './facts/history.ts';
import { requirementFacts } from './facts/requirements.ts';
import { buildOf, dateOf, goalOf, headlineOf, placeOf, titleOf } from './facts/round.ts';
import { sentence } from './facts/wording.ts';
import { blocks, bullets, code, field, joined, link, text } from './markdown.ts';

// These texts leave the repository, so they hold no path and no link into it.

/** A round in a few lines of Markdown. */
export function trackerComment(state: SessionState, c: Captions): string {
  const { round } = state;
  const verdict = c(`verdict.${verdictSoFar(state)}`);
  const head = c('comment.head', { round: round.number, date: dateOf(round), build: buildOf(round, c), verdict });
  const standing = state.findings.filter((finding) => isOpen(finding) || finding.status === 'awaiting-decision');
  const findings = byPriority(standing).map((finding) => {
    const about = joined(', ', finding.priority, finding.requirement ?? undefined, c(`status.${finding.status}`));
    const versus = (['expected', 'actual'] as const).map(
      (side) => `${c(`finding.${side}`)}: ${clip(finding[side], 160)}`,
    );
    return [`${finding.id} (${about}): ${symptomOf(finding, c)}`, ...versus].map(sentence).join(' ');
  });
  const unsettled = requirementFacts(state, c)
    .filter((one) => one.verdict === 'partial' || one.verdict === 'not-covered')
    .map((one) => `${one.id} (${c(`verdict.${one.verdict}`)}): ${clip(one.shortfalls.join(' '), 200)}`);
  const lines = [
    `${head} ${headlineOf(state, c)}`,
    !round.deliveredAt && c('headline.unfinished'),
    round.goal && `${c('goal')}: ${goalOf(state, c)}`,
    round.number > 1 && sentence(c('list.since', { round: round.number - 1, changes: changesOf(state, c) })),
  ];
  return blocks(text(joined(' ', ...lines)), bullets([...findings, ...unsettled].map(text)));
}

/** One finding as an issue of its own. The title is plain text and the body Markdown. */
export function bugReport(state: SessionState, finding: Finding, c: Captions): { title: string; body: string } {
  const { task, round } = state;
  const value = finding.wordedBy === 'tool' ? code : text;
  const seenIn = state.rounds.findLast(({ runs }) => finding.run && runs.includes(finding.run));
  const when = seenIn ?? state.rounds[finding.round - 1] ?? round;
  const body = blocks(
    field(c('requirement'), violatedClause(state, finding)),
    field(c('finding.expected'), value(finding.expected)),
    field(c('finding.actual'), value(finding.actual)),
    ...(['risk', 'decision', 'cause'] as const).map((key) => field(c(`finding.${key}`), text(finding[key] ?? ''))),
    proofOf(finding, c),
    bullets([
      field(c('finding'), text([`${finding.id} · ${finding.priority}`, ...notesOf(state, finding, c)].join('; '))),
      field(c('task'), task.url ? link(titleOf(state), task.url) : text(titleOf(state))),
      field(c('environment'), text(placeOf(when))),
      field(c('build'), text(`${buildOf(when, c)} (${dateOf(when)})`)),
    ]),
  );
  return { title: clip(oneLine(symptomOf(finding, c)), 200), body };
}
