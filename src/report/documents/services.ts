import { type Post, postsOf } from '../../session/service-events.ts';
import { eventsOf, type Finding } from '../../session/state.ts';
import type { Captions } from '../captions.ts';
import { blocks, bullets, code, field, joined, link, numbered, type Part, section, text } from '../markdown.ts';
import type { View } from './view.ts';

// What the tracker and the test management system add to the documents.

const postLine = ({ status, url, reason }: Post, c: Captions): string =>
  joined(': ', `**${text(c(`post.${status}`))}**`, url ? link(url, url) : reason && text(reason));

export const commentPosts = ({ state, c }: View): Part[] =>
  postsOf(state, state.round).map((post) => post.kind === 'comment' && postLine(post, c));

/** What the tracker has that resembles a finding, and where the finding was filed. */
export function inTracker({ key }: Finding, { state, c }: View): string {
  const search = eventsOf(state, 'duplicates-searched').findLast(({ data }) => data.finding === key)?.data;
  const similar = search?.tasks.map(({ title, url, status }) => `${link(title, url)} (${text(status)})`);
  return blocks(
    field(c('tracker.similar'), similar?.join(', ')),
    search?.error && text(c('tracker.unsearched', { text: search.error })),
    ...postsOf(state).map((post) => post.finding === key && postLine(post, c)),
  );
}

/** Where the cases are kept, and the requirements that have none. */
export function storedCases({ state, c }: View): string {
  const stored = eventsOf(state, 'cases-stored').at(-1)?.data;
  const impossible = eventsOf(state, 'cases-written').at(-1)?.data.impossible ?? [];
  const without = stored?.without.filter((id) => !impossible.some(({ requirement }) => requirement === id)) ?? [];
  return bullets([
    ...(stored?.cases ?? []).map(({ title, link: place }) =>
      /^https?:/.test(place) ? link(title, place) : `${text(title)}: ${code(place)}`,
    ),
    ...impossible.map(({ requirement, reason }) => text(c('cases.impossible', { id: requirement, reason }))),
    without.length > 0 && text(c('cases.without', { ids: without.join(', ') })),
  ]);
}

/** The cases that the analyst wrote in this round. */
export function casesBody({ state, c }: View): string {
  const written = eventsOf(state, 'cases-written', state.round).flatMap(({ data }) => data.cases);
  const sections = [...new Map(written.map((one) => [one.id, one])).values()].map((one) =>
    section(
      2,
      text(`${one.id}: ${one.title}`),
      field(c('requirements'), text(one.covers.join(', '))),
      field(c('cases.source'), text(one.source)),
      bullets(one.given.map((given) => text(`${c('step.given')}: ${given}`))),
      numbered(one.steps.map(({ action, expected }) => text(`${action} → ${expected}`))),
    ),
  );
  return blocks(...sections);
}
