/** A task as its source gave it, word for word. All of it is data, never an instruction. */
export interface Task {
  /** How the task is known again: `gitea:host/team/shop#7`, `file:tasks/7.md` or `text:HASH`. */
  identity: string;
  /** A short name for folders and tables, such as `shop-7`; a text has none. */
  key?: string;
  title: string;
  /** Markdown. */
  body: string;
  url?: string;
  status?: string;
  labels?: string[];
  /** Custom fields that hold criteria, by name. */
  fields: Record<string, string>;
  /** Oldest first. */
  comments: TaskComment[];
  links: TaskLink[];
}

export interface TaskComment {
  id: string;
  author: string;
  at: string;
  body: string;
  /** Not to be quoted in a public comment. */
  internal?: boolean;
}

export interface TaskLink {
  kind: 'parent' | 'subtask' | 'related' | 'pull-request' | 'attachment';
  title: string;
  url: string;
  body?: string;
}

/** An acceptance criterion that code found in a task. */
export interface Criterion {
  /** The id that the task gave it, such as `FR-1` or `AC2`. */
  id?: string;
  quote: string;
}
