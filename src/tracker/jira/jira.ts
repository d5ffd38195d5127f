import * as z from 'zod';
import type { TaskComment, TaskLink } from '../../model/task.ts';
import { type Access, connect } from '../../profile/connect.ts';
import type { TrackerSettings } from '../../profile/sections/tracker.ts';
import { basicAuth, queryOf } from '../../support/service/client.ts';
import { unlessMissing } from '../../support/service/error.ts';
import { keyRef } from '../refs.ts';
import { distinct, oldestFirst } from '../shapes.ts';
import type { Listed, Tracker } from '../tracker.ts';
import { commentsShape, criteriaFields, type Item, issueShape, itemShape, markdownOf, remoteShape } from './shapes.ts';
import { toAdf } from './to-adf.ts';
import { toWiki } from './to-wiki.ts';

const LIMIT = 32_767;
const PULL_REQUEST = /\/(pulls?|pull-requests|merge_requests)\/\d/;

/** Jira Cloud (API 3, with documents) and Data Center (API 2, with wiki markup). */
export function jira(settings: TrackerSettings<'jira'>, access: Access): Tracker {
  const { user, url: site } = settings;
  const { host } = new URL(site);
  const cloud = settings.edition ? settings.edition === 'cloud' : user !== undefined || host.endsWith('.atlassian.net');
  const api = connect(settings, access, {
    name: 'Jira',
    section: 'tracker',
    url: `${settings.api ?? site}/rest/api/${cloud ? 3 : 2}`,
    authorize: (token) => ({ authorization: user ? basicAuth(user, token) : `Bearer ${token}` }),
  });
  const project = settings.project.toUpperCase();
  const written = cloud ? toAdf : toWiki;

  const listedOf = ({ key, fields }: Item): Listed => ({
    url: `${site}/browse/${key}`,
    title: fields.summary,
    body: markdownOf(fields.description),
    status: fields.status?.name ?? '',
  });
  const listed = async (jql: string): Promise<Listed[]> => {
    const query = queryOf({
      jql: `project = "${project}" ${jql}`,
      fields: 'summary,description,status',
      maxResults: 50,
    });
    const found = await api.read(`/search${cloud ? '/jql' : ''}?${query}`, z.object({ issues: z.array(itemShape) }));
    return found.issues.map(listedOf);
  };
  /** A task names its relatives without their text. One that the token may not see keeps just its title. */
  const relative = async (kind: TaskLink['kind'], named: Item): Promise<TaskLink> => {
    const whole = await unlessMissing(api.read(`/issue/${named.key}?fields=summary,description,status`, itemShape));
    const { title, url, body } = listedOf(whole ?? named);
    return { kind, title, url, body };
  };
  const comments: Tracker['comments'] = async (key) => {
    const all: TaskComment[] = [];
    for (let total = 1; all.length < total; ) {
      const page = await api.read(`/issue/${key}/comment?startAt=${all.length}&maxResults=100`, commentsShape);
      all.push(...page.comments);
      total = page.comments.length > 0 ? page.total : 0;
    }
    return oldestFirst(all);
  };

  return {
    locate: (text) => keyRef(text, settings),
    comments,
    async read(ref) {
      const issue = await api.read(`/issue/${ref}?expand=names`, issueShape);
      const { key, fields } = issue;
      const links: TaskLink[] = fields.parent ? [await relative('parent', fields.parent)] : [];
      for (const subtask of fields.subtasks) links.push(await relative('subtask', subtask));
      for (const { inwardIssue, outwardIssue } of fields.issuelinks) {
        const other = inwardIssue ?? outwardIssue;
        if (other) links.push(await relative('related', other));
      }
      for (const { object } of (await unlessMissing(api.read(`/issue/${key}/remotelink`, remoteShape))) ?? []) {
        links.push({ kind: PULL_REQUEST.test(object.url) ? 'pull-request' : 'related', ...object });
      }
      for (const file of fields.attachment) links.push({ kind: 'attachment', title: file.filename, url: file.content });
      return {
        identity: `jira:${host}/${key}`,
        key,
        ...listedOf(issue),
        labels: fields.labels,
        fields: criteriaFields(issue, settings.fields),
        comments: await comments(key),
        links: distinct(links),
      };
    },
    search: (words) => listed(`AND text ~ ${JSON.stringify(words.join(' '))}`),
    newest: () => listed('ORDER BY created DESC'),
    fits: (text) => text.length <= LIMIT && JSON.stringify(written(text)).length <= LIMIT,
    async comment(key, text) {
      await api.write(`/issue/${key}/comment`, z.object({ id: z.string() }), { body: written(text) });
    },
    async create(summary, text) {
      const issuetype = { name: settings['bug-type'] };
      const fields = { project: { key: project }, issuetype, summary, description: written(text) };
      return `${site}/browse/${(await api.write('/issue', z.object({ key: z.string() }), { fields })).key}`;
    },
  };
}
