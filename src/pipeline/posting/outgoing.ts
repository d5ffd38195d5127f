import type { Task } from '../../model/task.ts';
import type { Project } from '../../profile/project.ts';
import { captionsOf } from '../../report/captions.ts';
import { text as escaped } from '../../report/markdown.ts';
import { QaError } from '../../support/errors.ts';
import { oneLine } from '../../support/text.ts';
import { openTracker } from '../../tracker/open.ts';
import type { Tracker } from '../../tracker/tracker.ts';
import type { Caller, Turn } from '../part.ts';

/** Shorter sentences are too common to tell where they came from. */
const TELLING_LENGTH = 25;

/** `QA_POST=no` keeps a trial run from writing to any service. */
export const postsAreOff = ({ env }: Caller): boolean => env.QA_POST === 'no';

/** For a command that was asked outright to write. */
export function refuseWhilePostsAreOff(caller: Caller): void {
  if (postsAreOff(caller)) throw new QaError('no-write', 'QA_POST=no forbids writing to any service.', 'Unset it.');
}

export const mayPost = ({ profile }: Project): boolean => profile.tracker !== 'none' && profile.tracker.write;

export function writableTracker({ project, caller }: Turn): Tracker {
  refuseWhilePostsAreOff(caller);
  if (mayPost(project)) return openTracker(project, caller);
  throw new QaError(
    'no-write',
    'The profile does not allow posting to a tracker.',
    'A person may set `write: true` under `tracker` in .qa/profile.yaml.',
  );
}

/** The sentences that only internal notes of the task have. */
function internalSentences({ body, comments }: Task): string[] {
  const open = oneLine([body, ...comments.filter(({ internal }) => !internal).map((one) => one.body)].join(' '));
  return comments
    .filter(({ internal }) => internal)
    .flatMap((note) => note.body.split(/[.!?]+(?:\s|$)|\n/).map(oneLine))
    .filter((sentence) => sentence.length >= TELLING_LENGTH && !open.includes(sentence));
}

/** A text as it may leave: with no secret, and no sentence of an internal note. */
export function outgoing({ project, session, caller }: Turn, text: string): string {
  const gap = `(${captionsOf(project)('post.internal')})`;
  return internalSentences(session.state.task)
    .flatMap((sentence) => [sentence, escaped(sentence)])
    .reduce((rest, sentence) => rest.replaceAll(sentence, gap), caller.masker.text(text));
}
