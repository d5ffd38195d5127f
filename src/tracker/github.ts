import * as z from 'zod';
import { type Access, connect } from '../profile/connect.ts';
import type { TrackerSettings } from '../profile/sections/tracker.ts';
import { queryOf } from '../support/service/client.ts';
import { unlessMissing } from '../support/service/error.ts';
import { commentOf, commentShape, ISSUE_PATH, issueShape, linkOf, listedOf, pathOf } from './hub-shapes.ts';
import { forgeNames, forgeRef } from './refs.ts';
import { distinct, oldestFirst, uploadsIn } from './shapes.ts';
import type { Tracker } from './tracker.ts';

const eventShape = z.object({ source: z.object({ issue: issueShape.optional() }).nullish() });

function apiOf(url: string): string {
  const { host } = new URL(url);
  return host === 'github.com' || host.endsWith('.ghe.com') ? `https://api.${host}` : `${url}/api/v3`;
}

export function github(settings: TrackerSettings<'github'>, access: Access): Tracker {
  const api = connect(settings, access, {
    name: 'GitHub',
    section: 'tracker',
    url: settings.api ?? apiOf(settings.url),
    headers: { accept: 'application/vnd.github+json' },
    authorize: (token) => ({ authorization: `Bearer ${token}` }),
    writeGapMs: 1000,
  });
  const issues = `/repos/${settings.project}/issues`;
  const comments: Tracker['comments'] = async (ref) =>
    oldestFirst((await api.list(`${pathOf(ref)}/comments?per_page=100`, commentShape)).map(commentOf));

  return {
    locate: (text) => forgeRef(text, settings, ISSUE_PATH),
    comments,
    async read(ref) {
      const path = pathOf(ref);
      const issue = await api.read(path, issueShape);
      const thread = await comments(ref);
      const parent = await unlessMissing(api.read(`${path}/parent`, issueShape));
      const children = await unlessMissing(api.list(`${path}/sub_issues?per_page=100`, issueShape));
      const events = await unlessMissing(api.list(`${path}/timeline?per_page=100`, eventShape));
      return {
        ...forgeNames('github', settings.url, ref),
        ...listedOf(issue),
        labels: issue.labels.map(({ name }) => name),
        fields: {},
        comments: thread,
        links: distinct([
          ...(parent ? [linkOf('parent', parent)] : []),
          ...(children ?? []).map((child) => linkOf('subtask', child)),
          ...(events ?? []).flatMap(({ source }) => (source?.issue ? [linkOf('related', source.issue)] : [])),
          ...uploadsIn([issue.body, ...thread.map(({ body }) => body)], /\/user-attachments\/|\/\/user-images\./),
        ]),
      };
    },
    async search(words) {
      const query = queryOf({ q: `repo:${settings.project} is:issue ${words.join(' ')}`, per_page: 30 });
      return (await api.read(`/search/issues?${query}`, z.object({ items: z.array(issueShape) }))).items.map(listedOf);
    },
    async newest() {
      const found = await api.read(`${issues}?state=all&sort=created&per_page=100`, z.array(issueShape));
      return found.filter((issue) => !issue.pull_request).map(listedOf);
    },
    fits: (text) => text.length <= 65_536,
    async comment(ref, body) {
      await api.write(`${pathOf(ref)}/comments`, commentShape, { body });
    },
    create: async (title, body) => (await api.write(issues, issueShape, { title, body })).html_url,
  };
}
