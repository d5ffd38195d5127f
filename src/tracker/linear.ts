import * as z from 'zod';
import type { TaskLink } from '../model/task.ts';
import { type Access, connect } from '../profile/connect.ts';
import type { TrackerSettings } from '../profile/sections/tracker.ts';
import { graphql } from './linear-graphql.ts';
import { keyRef } from './refs.ts';
import { distinct, oldestFirst, prose, uploadsIn } from './shapes.ts';
import type { Listed, Tracker } from './tracker.ts';

const nodes = <T>(item: z.ZodType<T>) => z.object({ nodes: z.array(item) }).transform((list) => list.nodes);

const ITEM = 'title description url state { name }';
const itemShape = z
  .object({ title: z.string(), description: prose, url: z.string(), state: z.object({ name: z.string() }) })
  .transform(({ title, description, url, state }): Listed => ({ title, url, body: description, status: state.name }));

const ISSUE = `query Issue($id: String!) { issue(id: $id) {
  ${ITEM} labels { nodes { name } } parent { ${ITEM} } children(first: 100) { nodes { ${ITEM} } }
  relations { nodes { relatedIssue { ${ITEM} } } } attachments { nodes { title url } } } }`;
const issueShape = itemShape.and(
  z.object({
    labels: nodes(z.object({ name: z.string() })),
    parent: itemShape.nullish(),
    children: nodes(itemShape),
    relations: nodes(z.object({ relatedIssue: itemShape })),
    attachments: nodes(z.object({ title: z.string(), url: z.string() })),
  }),
);

const COMMENTS = `query Comments($id: String!, $after: String) { issue(id: $id) { comments(first: 100, after: $after) {
  nodes { id body createdAt user { name } } pageInfo { hasNextPage endCursor } } } }`;
const pageShape = z.object({
  nodes: z.array(
    z.object({ id: z.string(), body: prose, createdAt: z.string(), user: z.object({ name: z.string() }).nullish() }),
  ),
  pageInfo: z.object({ hasNextPage: z.boolean(), endCursor: z.string().nullish() }),
});

const SEARCH = `query Search($term: String!, $filter: IssueFilter) {
  found: searchIssues(term: $term, filter: $filter, includeArchived: true, first: 30) { nodes { ${ITEM} } } }`;
const NEWEST = `query Newest($filter: IssueFilter) {
  found: issues(filter: $filter, orderBy: createdAt, first: 50) { nodes { ${ITEM} } } }`;
const foundShape = z.object({ found: nodes(itemShape) });

const TEAM = 'query Team($key: String!) { teams(filter: { key: { eq: $key } }) { nodes { id } } }';
const teamShape = z.object({ teams: z.object({ nodes: z.tuple([z.object({ id: z.string() })]) }) });
const COMMENT = 'mutation Comment($input: CommentCreateInput!) { commentCreate(input: $input) { success } }';
const CREATE = 'mutation Create($input: IssueCreateInput!) { issueCreate(input: $input) { issue { url } } }';

const linkOf = (kind: TaskLink['kind'], { title, url, body }: Listed): TaskLink => ({ kind, title, url, body });

export function linear(settings: TrackerSettings<'linear'>, access: Access): Tracker {
  const ask = graphql(
    connect(settings, access, {
      name: 'Linear',
      section: 'tracker',
      url: settings.api,
      // A personal key goes bare; only an OAuth token is a bearer.
      authorize: (token) => ({ authorization: token.startsWith('lin_oauth') ? `Bearer ${token}` : token }),
    }),
  );
  const key = settings.project.toUpperCase();
  const filter = { team: { key: { eq: key } } };

  const comments: Tracker['comments'] = async (id) => {
    const all: z.infer<typeof pageShape>['nodes'] = [];
    for (let after: string | null | undefined; ; ) {
      const { issue } = await ask(COMMENTS, { id, after }, z.object({ issue: z.object({ comments: pageShape }) }));
      all.push(...issue.comments.nodes);
      const { hasNextPage, endCursor } = issue.comments.pageInfo;
      if (!hasNextPage || endCursor === after) break;
      after = endCursor;
    }
    return oldestFirst(
      all.map((one) => ({ id: one.id, author: one.user?.name ?? '', at: one.createdAt, body: one.body })),
    );
  };

  return {
    locate: (text) => keyRef(text, settings),
    comments,
    async read(id) {
      const { issue } = await ask(ISSUE, { id }, z.object({ issue: issueShape }));
      const { labels, parent, children, relations, attachments, ...listed } = issue;
      const thread = await comments(id);
      return {
        identity: `linear:${new URL(listed.url).pathname.split('/')[1]}/${id}`,
        key: id,
        ...listed,
        labels: labels.map(({ name }) => name),
        fields: {},
        comments: thread,
        links: distinct([
          ...(parent ? [linkOf('parent', parent)] : []),
          ...children.map((child) => linkOf('subtask', child)),
          ...relations.map(({ relatedIssue }) => linkOf('related', relatedIssue)),
          ...attachments.map((file): TaskLink => {
            return { kind: /\/(pull|merge_requests)\/\d/.test(file.url) ? 'pull-request' : 'attachment', ...file };
          }),
          ...uploadsIn([listed.body, ...thread.map(({ body }) => body)], /^https:\/\/uploads\.linear\.app\//),
        ]),
      };
    },
    search: async (words) => (await ask(SEARCH, { term: words.join(' '), filter }, foundShape)).found,
    newest: async () => (await ask(NEWEST, { filter }, foundShape)).found,
    // Linear documents no limit.
    fits: (text) => text.length <= 65_536,
    async comment(issueId, body) {
      const done = z.object({ commentCreate: z.object({ success: z.literal(true) }) });
      await ask(COMMENT, { input: { issueId, body } }, done);
    },
    async create(title, description) {
      const [team] = (await ask(TEAM, { key }, teamShape)).teams.nodes;
      const made = z.object({ issueCreate: z.object({ issue: z.object({ url: z.string() }) }) });
      return (await ask(CREATE, { input: { teamId: team.id, title, description } }, made)).issueCreate.issue.url;
    },
  };
}
