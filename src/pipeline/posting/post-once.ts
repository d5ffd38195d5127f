import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseDuration } from '../../scenario/duration.ts';
import type { Post } from '../../session/service-events.ts';
import { eventsOf } from '../../session/state.ts';
import { QaError } from '../../support/errors.ts';
import { writeWhole } from '../../support/files.ts';
import { LOCAL, localFolder } from '../../support/local.ts';
import { withLock } from '../../support/lock.ts';
import { ServiceError } from '../../support/service/error.ts';
import type { Turn } from '../part.ts';
import { record } from '../record.ts';

export interface Delivery extends Pick<Post, 'key' | 'kind' | 'finding'> {
  /** What is kept if the post fails. */
  text: string;
  /** Looks for its marker in the tracker, and gives the URL where it stands. */
  find(): Promise<string | undefined>;
  send(): Promise<string>;
}

/** `fresh` is whether this call sent it. */
export type Posted = Post & { fresh: boolean };

const LOOK_AGAIN_MS = 2000;

/** A request whose sender gave up or died may still be on its way. Its marker is awaited for twice the timeout. */
async function arrival({ project, caller }: Turn, { find }: Delivery, sentAt: string): Promise<string | undefined> {
  const { tracker } = project.profile;
  const patience = tracker === 'none' ? 0 : 2 * parseDuration(tracker.timeout);
  const deadline = Math.min(Date.parse(sentAt), Date.now()) + patience;
  for (let look = 1; ; look++) {
    const left = deadline - Date.now();
    const url = await find();
    if (url !== undefined || left <= 0) return url;
    if (look === 1)
      caller.progress(`A post was sent and not confirmed; waiting up to ${Math.ceil(left / 1000)} s for it.`);
    await sleep(Math.min(left, LOOK_AGAIN_MS), undefined, { signal: caller.signal });
  }
}

async function settle(turn: Turn, delivery: Delivery): Promise<Posted> {
  const { key, kind, finding } = delivery;
  const last = eventsOf(turn.session.state, 'post').findLast(({ data }) => data.key === key);
  if (last?.data.status === 'confirmed') return { ...last.data, fresh: false };
  const file = `${LOCAL}/posts/${key}.md`;
  const path = join(turn.project.root, file);
  writeWhole(path, `${delivery.text}\n`);
  let fresh = false;
  const note = (status: Post['status'], more: Partial<Post> = {}): Posted => {
    const data = { key, kind, finding, file, status, ...more };
    record(turn, 'submit', { type: 'post', data });
    if (status === 'confirmed') rmSync(path, { force: true });
    return { ...data, fresh };
  };

  const awaited = last?.data.status === 'sent';
  try {
    const found = awaited ? await arrival(turn, delivery, last.at) : await delivery.find();
    if (found !== undefined) return note('confirmed', { url: found });
    fresh = true;
    note('sent');
    return note('confirmed', { url: await delivery.send() });
  } catch (error) {
    if (!(error instanceof QaError)) throw error;
    const reason = turn.caller.masker.text(error.message);
    const unknown = fresh ? error instanceof ServiceError && error.mayHaveActed : awaited;
    if (!unknown) return note('failed', { reason });
    const found = fresh ? await delivery.find().catch(() => undefined) : undefined;
    return found === undefined ? note('sent', { reason }) : note('confirmed', { url: found });
  }
}

/**
 * Gets a text into the tracker exactly once. The intent is journaled before the request, and the tracker is searched
 * for the marker before every attempt. A tracker's refusal is no error here: the result says what became of it.
 */
export const postOnce = (turn: Turn, delivery: Delivery): Promise<Posted> =>
  withLock(join(localFolder(turn.project.root), 'posts', `${delivery.key}.lock`), () => settle(turn, delivery));

/** One line on a post, for `what` it is. */
export function postLine(what: string, { status, url, reason, file, fresh }: Posted, again: string): string {
  if (status === 'confirmed') return `${what} ${fresh ? 'is posted' : 'was already posted'}: ${url}`;
  const standing = status === 'sent' ? 'was sent, not confirmed' : 'was not posted';
  return `${what} ${standing}. ${reason}\nIts text is kept in ${file}. \`${again}\` settles it, and never posts it twice.`;
}
