import * as z from 'zod';
import type { TaskLink } from '../model/task.ts';
import { type Access, connect } from '../profile/connect.ts';
import type { TrackerSettings } from '../profile/sections/tracker.ts';
import { queryOf } from '../support/service/client.ts';
import { unlessMissing } from '../support/service/error.ts';
import { hierarchyOf } from './gitlab-hierarchy.ts';
import { forgeNames, forgeRef, splitRef } from './refs.ts';
import { distinct, listOf, oldestFirst, prose, uploadsIn } from './shapes.ts';
import type { Listed, Tracker } from './tracker.ts';

const ISSUE_PATH = /^([\w.-]+(?:\/[\w.-]+)+?)(?:\/-)?\/(?:issues|work_items)\/(\d+)$/;

const itemShape = z.object({ title: z.string(), description: prose, state: z.string(), web_url: z.string() });
const issueShape = itemShape.extend({
  labels: listOf(z.string()),
  epic: z.object({ title: z.string(), url: z.string() }).nullish(),
});
const noteShape = z.object({
  id: z.number(),
  author: z.object({ username: z.string() }).nullish(),
  created_at: z.string(),
  body: prose,
  system: z.boolean().nullish(),
  internal: z.boolean().nullish(),
  confidential: z.boolean().nullish(),
});

const listedOf = (item: z.infer<typeof itemShape>): Listed => ({
  url: item.web_url,
  title: item.title,
  body: item.description,
  status: item.state,
});

export function gitlab(settings: TrackerSettings<'gitlab'>, access: Access): Tracker {
  const api = connect(settings, access, {
    name: 'GitLab',
    section: 'tracker',
    url: `${settings.url}/api`,
    authorize: (token) => ({ authorization: `Bearer ${token}` }),
  });
  const issuesOf = (project: string): string => `/v4/projects/${encodeURIComponent(project)}/issues`;
  const pathOf = (ref: string): string => `${issuesOf(splitRef(ref).project)}/${splitRef(ref).number}`;

  const comments: Tracker['comments'] = async (ref) => {
    const notes = await api.list(`${pathOf(ref)}/notes?per_page=100&sort=asc&order_by=created_at`, noteShape);
    return oldestFirst(
      notes
        .filter((note) => !note.system)
        .map((note) => ({
          id: String(note.id),
          author: note.author?.username ?? '',
          at: note.created_at,
          body: note.body,
          ...((note.internal || note.confidential) && { internal: true }),
        })),
    );
  };
  const linked = async (kind: TaskLink['kind'], path: string): Promise<TaskLink[]> => {
    const items = (await unlessMissing(api.list(`${path}?per_page=100`, itemShape))) ?? [];
    return items.map(({ title, web_url, description }) => ({ kind, title, url: web_url, body: description }));
  };
  const listed = async (filter: Record<string, string>): Promise<Listed[]> => {
    const query = queryOf({ scope: 'all', per_page: 100, ...filter });
    return (await api.read(`${issuesOf(settings.project)}?${query}`, z.array(itemShape))).map(listedOf);
  };

  return {
    locate: (text) => forgeRef(text, settings, ISSUE_PATH),
    comments,
    async read(ref) {
      const issue = await api.read(pathOf(ref), issueShape);
      const thread = await comments(ref);
      const family = await hierarchyOf(api, ref);
      const { epic } = issue;
      const texts = [issue.description, ...thread.map(({ body }) => body)];
      return {
        ...forgeNames('gitlab', settings.url, ref),
        ...listedOf(issue),
        labels: issue.labels,
        fields: {},
        comments: thread,
        links: distinct([
          ...(epic && !family.some(({ kind }) => kind === 'parent')
            ? [{ kind: 'parent', title: epic.title, url: new URL(epic.url, settings.url).href } as const]
            : []),
          ...family,
          ...(await linked('related', `${pathOf(ref)}/links`)),
          ...(await linked('pull-request', `${pathOf(ref)}/related_merge_requests`)),
          ...uploadsIn(texts, /^\/uploads\//, (path) => `${settings.url}/${splitRef(ref).project}${path}`),
        ]),
      };
    },
    search: (words) => listed({ search: words.join(' ') }),
    newest: () => listed({ order_by: 'created_at', sort: 'desc' }),
    fits: (text) => Buffer.byteLength(text) <= 1_000_000,
    async comment(ref, body) {
      await api.write(`${pathOf(ref)}/notes`, noteShape, { body });
    },
    create: async (title, description) =>
      (await api.write(issuesOf(settings.project), itemShape, { title, description })).web_url,
  };
}
