import * as z from 'zod';
import type { TaskComment } from '../../model/task.ts';
import { QaError } from '../../support/errors.ts';
import { KEY } from '../refs.ts';
import { listOf } from '../shapes.ts';
import { type AdfNode, fromAdf } from './from-adf.ts';
import { fromWiki } from './from-wiki.ts';

const itemFields = z.looseObject({
  summary: z.string(),
  description: z.unknown().optional(),
  status: z.object({ name: z.string() }).nullish(),
});
export const itemShape = z.object({ key: z.string().regex(KEY), fields: itemFields });
export type Item = z.infer<typeof itemShape>;

export const issueShape = itemShape.extend({
  names: z.record(z.string(), z.string().nullable()).default({}),
  fields: itemFields.extend({
    labels: listOf(z.string()),
    parent: itemShape.nullish(),
    subtasks: listOf(itemShape),
    issuelinks: listOf(z.object({ inwardIssue: itemShape.optional(), outwardIssue: itemShape.optional() })),
    attachment: listOf(z.object({ filename: z.string(), content: z.string() })),
  }),
});

export const remoteShape = z.array(z.object({ object: z.object({ title: z.string(), url: z.string() }) }));

const commentShape = z
  .object({
    id: z.string(),
    author: z.object({ displayName: z.string() }).nullish(),
    created: z.string(),
    body: z.unknown().optional(),
    visibility: z.unknown().optional(),
    jsdPublic: z.boolean().optional(),
  })
  .transform(
    ({ id, author, created, body, visibility, jsdPublic }): TaskComment => ({
      id,
      author: author?.displayName ?? '',
      at: created,
      body: markdownOf(body),
      ...((Boolean(visibility) || jsdPublic === false) && { internal: true }),
    }),
  );
export const commentsShape = z.object({ total: z.number(), comments: z.array(commentShape) });

/** A field's value: wiki markup, a document, an option, or a list of these such as a checklist. */
export function markdownOf(value: unknown): string {
  if (typeof value === 'string') return fromWiki(value);
  if (Array.isArray(value)) return value.map((item) => `- ${markdownOf(item)}`).join('\n');
  if (typeof value !== 'object' || value === null) return String(value ?? '');
  const held = value as { type?: string; value?: unknown; name?: unknown };
  return held.type === 'doc' ? fromAdf(value as AdfNode) : markdownOf(held.value ?? held.name);
}

/** The fields that hold criteria: by their usual names, and those that the profile lists. */
export function criteriaFields(
  { key, names, fields }: z.infer<typeof issueShape>,
  listed: string[],
): Record<string, string> {
  const all = Object.entries(fields).map(([id, value]) => ({ id, name: names[id] ?? id, value }));
  const asked = listed.flatMap((wanted) => {
    const found = all.filter(({ id, name }) => id === wanted || name.toLowerCase() === wanted.toLowerCase());
    if (found.length > 0) return found;
    throw new QaError(
      'unknown-field',
      `${key} has no field "${wanted}".`,
      'Check `tracker.fields` in .qa/profile.yaml.',
    );
  });
  const usual = all.filter(({ name }) => /acceptance|criteria|критери/i.test(name));
  const texts = [...usual, ...asked].map(({ name, value }) => [name, markdownOf(value)] as const);
  return Object.fromEntries(texts.filter(([, text]) => text.trim() !== ''));
}
