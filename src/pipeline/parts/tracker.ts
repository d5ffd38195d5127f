import type { Part } from '../part.ts';
import { answerOnTask } from '../posting/comment.ts';
import { searchDuplicates } from '../posting/duplicates.ts';
import { readThreads, threadsSection } from '../posting/threads.ts';

/** The tracker's share of a round: the threads of findings, duplicates, and the comment. */
export const trackerPart: Part = {
  start: readThreads,
  brief: (role, { session }) =>
    role === 'manager' || role === 'qa-manual' ? threadsSection(session.state) : undefined,
  deliver: searchDuplicates,
  wrapUp: answerOnTask,
};
