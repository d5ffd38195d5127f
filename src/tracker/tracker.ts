import type { Task, TaskComment } from '../model/task.ts';

/** A task in a list. */
export interface Listed {
  url: string;
  title: string;
  body: string;
  status: string;
}

/** A `ref` is a tracker's own name for a task, such as `team/shop#7` or `SHOP-7`. All text is Markdown. */
export interface Tracker {
  /** The task that a URL or key names; nothing when it is not this tracker's. */
  locate(text: string): string | undefined;
  read(ref: string): Promise<Task>;
  /** All of them, oldest first. */
  comments(ref: string): Promise<TaskComment[]>;
  /** The project's tasks that have these words, closed ones included. */
  search(words: string[]): Promise<Listed[]>;
  /** The project's newest tasks. */
  newest(): Promise<Listed[]>;
  /** Whether one post may be this long. */
  fits(text: string): boolean;
  comment(ref: string, text: string): Promise<void>;
  /** Files a task in the project, and gives its URL. */
  create(title: string, text: string): Promise<string>;
}
