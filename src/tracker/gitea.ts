import * as z from 'zod';
import { type Access, connect } from '../profile/connect.ts';
import type { TrackerSettings } from '../profile/sections/tracker.ts';
import { queryOf } from '../support/service/client.ts';
import { unlessMissing } from '../support/service/error.ts';
import { commentOf, commentShape, ISSUE_PATH, issueShape, linkOf, listedOf, pathOf } from './hub-shapes.ts';
import { forgeNames, forgeRef } from './refs.ts';
import { distinct, listOf, oldestFirst } from './shapes.ts';
import type { Listed, Tracker } from './tracker.ts';

const eventShape = z.object({ id: z.number(), ref_issue: issueShape.nullish() });

/** Gitea and Forgejo. */
export function gitea(settings: TrackerSettings<'gitea' | 'forgejo'>, access: Access): Tracker {
  const api = connect(settings, access, {
    name: settings.kind === 'gitea' ? 'Gitea' : 'Forgejo',
    section: 'tracker',
    url: `${settings.url}/api/v1`,
    authorize: (token) => ({ authorization: `token ${token}` }),
  });
  const issues = `/repos/${settings.project}/issues`;
  const thread = (ref: string) => api.list(`${pathOf(ref)}/comments`, commentShape);
  const listed = async (filter: Record<string, string>): Promise<Listed[]> => {
    const query = queryOf({ state: 'all', type: 'issues', limit: 50, ...filter });
    return (await api.read(`${issues}?${query}`, z.array(issueShape))).map(listedOf);
  };

  return {
    locate: (text) => forgeRef(text, settings, ISSUE_PATH),
    comments: async (ref) => oldestFirst((await thread(ref)).map(commentOf)),
    async read(ref) {
      const path = pathOf(ref);
      const issue = await api.read(path, issueShape);
      const comments = await thread(ref);
      // Without `page`, the timeline comes whole.
      const events = await unlessMissing(api.list(`${path}/timeline`, eventShape));
      const needed = await unlessMissing(api.read(`${path}/dependencies?limit=50`, listOf(issueShape)));
      const files = [issue, ...comments].flatMap(({ assets }) => assets);
      return {
        ...forgeNames('gitea', settings.url, ref),
        ...listedOf(issue),
        labels: issue.labels.map(({ name }) => name),
        fields: {},
        comments: oldestFirst(comments.map(commentOf)),
        links: distinct([
          ...(needed ?? []).map((other) => linkOf('related', other)),
          ...(events ?? []).flatMap(({ ref_issue }) => (ref_issue ? [linkOf('related', ref_issue)] : [])),
          ...files.map((file) => ({ kind: 'attachment', title: file.name, url: file.browser_download_url }) as const),
        ]),
      };
    },
    search: (words) => listed({ q: words.join(' ') }),
    newest: () => listed({}),
    // The least that its databases take: a TEXT column of MySQL.
    fits: (text) => Buffer.byteLength(text) <= 65_535,
    async comment(ref, body) {
      await api.write(`${pathOf(ref)}/comments`, commentShape, { body });
    },
    create: async (title, body) => (await api.write(issues, issueShape, { title, body })).html_url,
  };
}
