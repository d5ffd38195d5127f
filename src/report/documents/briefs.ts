import type { Role } from '../../session/events.ts';
import { blocks, fence, section, table, text } from '../markdown.ts';
import type { View } from './view.ts';

/** What the holders of these roles were told, word for word. */
export const briefsBody =
  (...roles: Role[]) =>
  ({ state, c }: View): string =>
    blocks(
      ...state.round.leases
        .filter(({ role }) => roles.includes(role))
        .map(({ role, brief }) => section(2, text(c('brief', { role })), brief && fence(brief, 'markdown'))),
    );

export function reviewBody(view: View): string {
  const { state, c } = view;
  const reviews = state.round.reviews.map(({ subject, independent, items }) => {
    const rows = items.map((item) => [item.text, item.answer ?? ''].map(text));
    const remarks = table([c('review.item'), c('review.answer')].map(text), rows) || text(c('review.clean'));
    return section(
      2,
      text(c(`review.${subject}`)),
      text(c(independent ? 'review.independent' : 'review.own')),
      remarks,
    );
  });
  return blocks(...reviews, briefsBody('reviewer')(view));
}
