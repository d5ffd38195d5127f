import * as z from 'zod';
import { callProgram } from '../profile/call-program.ts';
import type { Access } from '../profile/connect.ts';
import type { TrackerSettings } from '../profile/sections/tracker.ts';
import { parseReply } from '../support/service/reply.ts';
import { KEY } from './refs.ts';
import { listOf, prose } from './shapes.ts';
import type { Tracker } from './tracker.ts';

const id = z.union([z.string().min(1), z.number()]).transform(String);

const taskShape = z.object({
  key: id,
  title: z.string().min(1),
  body: prose,
  url: z.string().optional(),
  status: z.string().optional(),
  labels: listOf(z.string()),
  fields: z.record(z.string(), prose).default({}),
  comments: listOf(z.object({ id, author: prose, at: prose, body: prose, internal: z.boolean().optional() })),
  links: listOf(
    z.object({
      kind: z.enum(['parent', 'subtask', 'related', 'pull-request', 'attachment']),
      title: z.string(),
      url: z.string(),
      body: z.string().optional(),
    }),
  ),
});

const listShape = z.array(z.object({ url: z.string(), title: z.string(), body: prose, status: prose }));

/** Any other tracker, through a program of the project's: one JSON request on stdin, one JSON answer on stdout. */
export function commandTracker(settings: TrackerSettings<'command'>, access: Access): Tracker {
  const call = async (request: object): Promise<string> =>
    (await callProgram('tracker', settings, access, { stdin: JSON.stringify(request) })).stdout;
  const ask = async <T>(request: object, shape: z.ZodType<T>): Promise<T> =>
    parseReply(shape, await call(request), 'The tracker command', 'docs/trackers.md says what it must print.');

  const read: Tracker['read'] = async (task) => {
    const found = await ask({ operation: 'read', task }, taskShape);
    return { identity: `command:${found.key}`, ...found };
  };
  return {
    locate: (text) => (KEY.test(text) || /^(#?\d+|https?:\/\/\S+)$/.test(text) ? text : undefined),
    read,
    comments: async (task) => (await read(task)).comments,
    search: (words) => ask({ operation: 'search', words }, listShape),
    newest: () => ask({ operation: 'newest' }, listShape),
    fits: (text) => text.length <= settings.limit,
    async comment(task, body) {
      await call({ operation: 'comment', task, body });
    },
    create: async (title, body) => (await ask({ operation: 'create', title, body }, z.object({ url: z.string() }))).url,
  };
}
