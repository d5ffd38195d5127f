import type { Task, TaskComment } from '../model/task.ts';
import type { Masker } from '../secrets/masker.ts';

export const maskedComments = (comments: TaskComment[], masker: Masker): TaskComment[] =>
  comments.map((comment) => ({ ...comment, body: masker.text(comment.body) }));

/** A task as it may be printed and stored: people paste passwords into tickets. */
export const maskedTask = (task: Task, masker: Masker): Task => ({
  ...task,
  title: masker.text(task.title),
  body: masker.text(task.body),
  fields: Object.fromEntries(Object.entries(task.fields).map(([name, text]) => [name, masker.text(text)])),
  comments: maskedComments(task.comments, masker),
  links: task.links.map(({ kind, title, url, body }) => ({
    kind,
    title: masker.text(title),
    url: masker.text(url),
    ...(body !== undefined && { body: masker.text(body) }),
  })),
});
