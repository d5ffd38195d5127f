import * as z from 'zod';
import type { Criterion, Task } from '../../model/task.ts';
import { loadProject } from '../../profile/load.ts';
import { blocks, joined } from '../../report/markdown.ts';
import { oneLine } from '../../support/text.ts';
import { findCriteria } from '../../tracker/criteria.ts';
import { maskedTask } from '../../tracker/masked-task.ts';
import { modeOf } from '../../tracker/mode.ts';
import { readTask } from '../../tracker/read-task.ts';
import { command } from '../command.ts';

const under = (title: string, ...parts: string[]): string => blocks(...parts) && blocks(`== ${title}`, ...parts);

function printed(task: Task, criteria: Criterion[], mode: string | undefined): string {
  const comments = task.comments.map(
    ({ author, at, internal, body }) => `-- ${joined(', ', author, at, internal && 'internal')}\n${body.trim()}`,
  );
  const links = task.links.map(({ kind, title, url, body }) =>
    joined('\n', `-- ${kind}: ${oneLine(title)} ${url}`, body?.trim()),
  );
  const found = criteria.map(({ id, quote }) => `- ${joined(': ', id, quote)}`).join('\n');
  return blocks(
    joined(
      '\n',
      joined(': ', task.key, task.title),
      joined(' · ', task.url, task.status, ...(task.labels ?? []), mode && `mode: ${mode}`),
    ),
    under('Text', task.body.trim()),
    ...Object.entries(task.fields).map(([name, text]) => under(name, text)),
    under(`Comments (${comments.length})`, ...comments),
    under('Links', ...links),
    under('Criteria', found || 'None was found.'),
  );
}

export default command({
  name: 'task',
  description: 'Print a task as the engine reads it: text, comments, links and criteria',
  effect: 'read',
  input: z.object({ task: z.string().describe('A tracker URL or key, a file, or text') }),
  positionals: ['task'],
  async run(input, context) {
    const project = loadProject(context);
    const task = maskedTask(await readTask(input.task, project, context), context.masker);
    const [criteria, mode] = [findCriteria(task), modeOf(task, project)];
    return { text: printed(task, criteria, mode), json: { ...task, criteria, mode } };
  },
});
