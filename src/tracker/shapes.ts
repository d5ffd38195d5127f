import * as z from 'zod';
import type { TaskComment, TaskLink } from '../model/task.ts';

/** Text that a tracker may leave out or send as null. */
export const prose = z
  .string()
  .nullish()
  .transform((text) => (text ?? '').replace(/\r\n?/g, '\n'));

/** A list that a tracker may leave out or send as null. */
export const listOf = <T>(item: z.ZodType<T>) =>
  z
    .array(item)
    .nullish()
    .transform((items) => items ?? []);

export const oldestFirst = (comments: TaskComment[]): TaskComment[] =>
  [...new Map(comments.map((comment) => [comment.id, comment])).values()].sort(
    (one, other) => Date.parse(one.at) - Date.parse(other.at) || 0,
  );

export const distinct = (links: TaskLink[]): TaskLink[] =>
  links.filter((link, index) => links.findIndex(({ url }) => url === link.url) === index);

/** The files that were dropped into these texts, where a tracker keeps no list of them. */
export function uploadsIn(texts: string[], isUpload: RegExp, resolve = (url: string) => url): TaskLink[] {
  const links = texts.flatMap((text) => [...text.matchAll(/\[([^\]\n]*)\]\(<?([^\s)>]+)|\bsrc="([^"]+)"/g)]);
  return links.flatMap(([, title, inMarkdown, inHtml]) => {
    const url = inMarkdown ?? inHtml ?? '';
    return isUpload.test(url) ? [{ kind: 'attachment', title: title || 'image', url: resolve(url) } as const] : [];
  });
}
