import type { Task } from '../../model/task.ts';
import { captionsOf } from '../../report/captions.ts';
import { trackerComment } from '../../report/tracker-text.ts';
import { stateAt } from '../../session/fold.ts';
import type { SessionState } from '../../session/state.ts';
import { verdictsOf } from '../../session/verdicts.ts';
import { digest } from '../../support/digest.ts';
import { QaError } from '../../support/errors.ts';
import { carries } from '../../tracker/marker.ts';
import { postBody } from '../../tracker/post-text.ts';
import type { Turn } from '../part.ts';
import { mayPost, outgoing, postsAreOff, writableTracker } from './outgoing.ts';
import { type Posted, postLine, postOnce } from './post-once.ts';

const isFromTracker = ({ identity }: Task): boolean => !/^(file|text):/.test(identity);

/** What a comment tells its readers. */
function newsOf(state: SessionState): string {
  const { verdict, requirements } = verdictsOf(state);
  return JSON.stringify([
    verdict,
    state.round.build.id,
    state.requirements.map(({ quote }) => quote),
    requirements.map((one) => [one.id, one.verdict]),
    state.findings.map(({ key, status }) => [key, status]),
  ]);
}

/** Rounds in a row that have the same news share one comment, unless another is asked for. */
function keyOf(state: SessionState, again: boolean): string {
  const news = newsOf(state);
  let first = state.round;
  for (const round of again ? [] : state.rounds.slice(0, -1).toReversed()) {
    if (!round.deliveredAt) continue;
    if (newsOf(stateAt(state, round.number)) !== news) break;
    first = round;
  }
  return digest(`${first.key} ${news}`, 16);
}

/** Posts the last round's comment on its task. */
export function postComment(turn: Turn, again: boolean = false): Promise<Posted> {
  const tracker = writableTracker(turn);
  const { state } = turn.session;
  const { task, round } = state;
  const ref =
    isFromTracker(task) &&
    (tracker.locate(task.url ?? '') ?? tracker.locate(task.identity.replace(/^\w+:([^/]+\/)?/, '')));
  if (!ref) {
    throw new QaError(
      'no-thread',
      `The task of ${state.id} is not in the tracker.`,
      'Copy the comment from the report.',
    );
  }
  if (!round.deliveredAt) {
    throw new QaError('not-delivered', `Round ${round.number} is not finished.`, '`qa next` says what is due.');
  }
  const c = captionsOf(turn.project);
  const key = keyOf(state, again);
  const text = outgoing(turn, trackerComment(state, c));
  const url = task.url ?? ref;
  return postOnce(turn, {
    key,
    kind: 'comment',
    text,
    find: async () => ((await tracker.comments(ref)).some(({ body }) => carries(body, key)) ? url : undefined),
    send: () => tracker.comment(ref, postBody(tracker, text, key, c('post.cut'))).then(() => url),
  });
}

export const commentLine = ({ session }: Turn, posted: Posted): string =>
  postLine(
    posted.fresh || posted.status !== 'confirmed' ? 'The comment' : 'This result',
    posted,
    `qa post --session ${session.id}`,
  );

/** Answers on the task, where that is allowed. Gives the lines to print. */
export async function answerOnTask(turn: Turn): Promise<string[]> {
  if (!mayPost(turn.project) || postsAreOff(turn.caller) || !isFromTracker(turn.session.state.task)) return [];
  return [commentLine(turn, await postComment(turn))];
}
