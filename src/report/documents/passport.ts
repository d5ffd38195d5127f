import type { Task, TaskComment } from '../../model/task.ts';
import { eventsOf } from '../../session/state.ts';
import type { Captions } from '../captions.ts';
import { limitsOf, titleOf } from '../facts/round.ts';
import { blocks, bullets, fence, field, joined, link, section, text } from '../markdown.ts';
import { roundTable } from './round-table.ts';
import type { View } from './view.ts';

const piece = (heading: string, words: string | undefined): string =>
  blocks(`#### ${heading}`, words?.trim() && fence(words, 'markdown'));

const commentPiece = ({ author, at, internal, body }: TaskComment, c: Captions, thread?: string): string =>
  piece(
    joined(', ', thread && link(thread, thread), text(joined(', ', author, at, internal && c('passport.internal')))),
    body,
  );

/** The pieces of a task, each word for word under its own heading. */
function piecesOf({ title, body, fields, comments, links }: Task, c: Captions): string[] {
  return [
    piece(text(title), body),
    ...Object.entries(fields).map(([name, words]) => piece(text(name), words)),
    ...comments.map((comment) => commentPiece(comment, c)),
    ...links.map((linked) => piece(`${linked.kind}: ${link(linked.title, linked.url)}`, linked.body)),
  ];
}

/** The task as the first round read it, and then whatever each later round found new or changed. */
function rawSource({ state, c }: View): string[] {
  const shown = new Set<string>();
  return state.rounds.map((round) => {
    const threads = eventsOf(state, 'thread-read', round).flatMap(({ data }) =>
      data.comments.map((comment) => commentPiece(comment, c, data.url)),
    );
    const fresh = [...piecesOf(round.task, c), ...threads].filter((one) => !shown.has(one));
    for (const one of fresh) shown.add(one);
    return section(3, text(c('passport.version', { round: round.number })), ...fresh);
  });
}

/** `0-session.md`: what the session is, its rounds, its files and the task's own words. */
export function passportDocument(view: View, files: string[]): string {
  const { state, c, linkTo } = view;
  const { task, round } = state;
  const grade = state.rounds.findLast((one) => one.grade)?.grade;
  const kept = `.qa/sessions/${state.id}`;
  return blocks(
    `# ${text(`${c('passport')} · ${titleOf(state)}`)}`,
    bullets([
      field(c('task'), task.url ? link(task.key ?? task.title, task.url) : text(task.identity.replace(/^file:/, ''))),
      field(c('status'), task.status && text(task.status)),
      field(c('passport.mode'), text(c(`mode.${round.mode}`))),
      field(c('requirements'), grade && text(joined(': ', c(`grade.${grade.grade}`), grade.note))),
      field(c('limits'), text(limitsOf(round, c))),
      field(c('passport.scenarios'), linkTo(kept, kept)),
    ]),
    section(2, text(c('history')), roundTable(state, c)),
    section(2, text(c('passport.files')), bullets(files.map((file) => link(file, file)))),
    section(2, text(c('passport.source')), ...rawSource(view)),
  );
}
