import * as z from 'zod';
import type { TaskLink } from '../model/task.ts';
import type { Service } from '../support/service/client.ts';
import { ServiceError, unlessMissing } from '../support/service/error.ts';
import { splitRef } from './refs.ts';
import { listOf, prose } from './shapes.ts';

const ITEM = 'title description webUrl';
const QUERY = `query Hierarchy($project: ID!, $number: String!) { project(fullPath: $project) {
  workItems(iid: $number) { nodes { widgets { ... on WorkItemWidgetHierarchy {
    parent { ${ITEM} } children(first: 100) { nodes { ${ITEM} } } } } } } } }`;

/** How a server from before work items refuses the query. */
const NOT_IN_SCHEMA = /doesn't exist on type|doesn't accept argument|No such type/;

const itemShape = z.object({ title: z.string(), description: prose, webUrl: z.string() });
const widgetShape = z.object({
  parent: itemShape.nullish(),
  children: z.object({ nodes: listOf(itemShape) }).nullish(),
});
const itemsShape = z.object({ nodes: listOf(z.object({ widgets: listOf(widgetShape) })) });
const replyShape = z.union([
  z.object({ errors: z.array(z.object({ message: z.string() })).min(1) }),
  z.object({ data: z.object({ project: z.object({ workItems: itemsShape.nullish() }).nullable() }) }),
]);

const linkOf = (kind: TaskLink['kind'], { title, description, webUrl }: z.infer<typeof itemShape>): TaskLink => ({
  kind,
  title,
  url: webUrl,
  body: description,
});

/** An issue's parent and child tasks, which only GitLab's GraphQL API names. */
export async function hierarchyOf(api: Service, ref: string): Promise<TaskLink[]> {
  const reply = await unlessMissing(api.read('/graphql', replyShape, { query: QUERY, variables: splitRef(ref) }));
  if (!reply) return [];
  if ('errors' in reply) {
    if (reply.errors.some(({ message }) => NOT_IN_SCHEMA.test(message))) return [];
    const said = reply.errors.map(({ message }) => message).join('; ');
    throw new ServiceError('unavailable', `GitLab: the subtasks of ${ref} were not read: ${said}`, 'Try again later.');
  }
  return (reply.data.project?.workItems?.nodes ?? [])
    .flatMap(({ widgets }) => widgets)
    .flatMap(({ parent, children }) => [
      ...(parent ? [linkOf('parent', parent)] : []),
      ...(children?.nodes ?? []).map((child) => linkOf('subtask', child)),
    ]);
}
