import * as z from 'zod';
import type { TaskComment, TaskLink } from '../model/task.ts';
import { splitRef } from './refs.ts';
import { listOf, prose } from './shapes.ts';
import type { Listed } from './tracker.ts';

// Gitea's API follows GitHub's in these parts.

/** The project and number in the path of an issue or a pull request. */
export const ISSUE_PATH = /^([\w.-]+\/[\w.-]+)\/(?:issues|pulls?)\/(\d+)(?:\/\w+)?$/;

/** Where the API keeps an issue. */
export const pathOf = (ref: string): string => `/repos/${splitRef(ref).project}/issues/${splitRef(ref).number}`;

const assets = listOf(z.object({ name: z.string(), browser_download_url: z.string() }));

export const issueShape = z.object({
  title: z.string(),
  body: prose,
  state: z.string(),
  html_url: z.string(),
  labels: listOf(z.object({ name: z.string() })),
  pull_request: z.unknown().optional(),
  assets,
});
type Issue = z.infer<typeof issueShape>;

export const commentShape = z.object({
  id: z.number(),
  user: z.object({ login: z.string() }).nullish(),
  created_at: z.string(),
  body: prose,
  assets,
});

export const commentOf = ({ id, user, created_at, body }: z.infer<typeof commentShape>): TaskComment => ({
  id: String(id),
  author: user?.login ?? '',
  at: created_at,
  body,
});

export const listedOf = ({ html_url, title, body, state }: Issue): Listed => ({
  url: html_url,
  title,
  body,
  status: state,
});

export const linkOf = (kind: TaskLink['kind'], issue: Issue): TaskLink => ({
  kind: issue.pull_request ? 'pull-request' : kind,
  title: issue.title,
  url: issue.html_url,
  body: issue.body,
});
