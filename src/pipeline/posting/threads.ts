import { postsOf } from '../../session/service-events.ts';
import { eventsOf, type Finding, type SessionState } from '../../session/state.ts';
import { QaError } from '../../support/errors.ts';
import { plural } from '../../support/text.ts';
import { isOwnPost } from '../../tracker/marker.ts';
import { maskedComments } from '../../tracker/masked-task.ts';
import { openTracker } from '../../tracker/open.ts';
import { fenced } from '../briefs/task-section.ts';
import type { Turn } from '../part.ts';
import { record } from '../record.ts';

/** Where the tracker has a finding: as our bug report, or as the task that it confirms. */
export const filedAt = (state: SessionState, { key, known }: Finding): string | undefined =>
  postsOf(state).find(({ finding, status }) => finding === key && status === 'confirmed')?.url ?? known;

async function readThread(turn: Turn, finding: Finding, url: string): Promise<string> {
  const { project, caller, session } = turn;
  const tracker = openTracker(project, caller);
  const ref = tracker.locate(url);
  if (!ref) return `${finding.id} is filed at ${url}, which is not in the profile's tracker, and was not read.`;
  const { status, comments: all } = await tracker.read(ref);
  const earlier = eventsOf(session.state, 'thread-read').filter(
    ({ data }) => data.url === url && data.finding === finding.key,
  );
  const seen = new Set(earlier.flatMap(({ data }) => data.comments.map(({ id, body }) => `${id} ${body}`)));
  const comments = maskedComments(all, caller.masker).filter(
    ({ id, body }) => !seen.has(`${id} ${body}`) && !isOwnPost(body),
  );
  record(turn, 'start', { type: 'thread-read', data: { finding: finding.key, url, status, comments } });
  return `${finding.id} is filed at ${url}: ${status ?? 'no status'}, ${plural(comments.length, 'new comment')}.`;
}

/** Reads the thread of each finding that still stands. One that cannot be read is named, and the round goes on. */
export async function readThreads(turn: Turn): Promise<string[]> {
  const { state } = turn.session;
  if (turn.project.profile.tracker === 'none') return [];
  const lines: string[] = [];
  for (const finding of state.findings.filter(({ status }) => status !== 'withdrawn' && status !== 'fixed')) {
    const url = filedAt(state, finding);
    try {
      if (url) lines.push(await readThread(turn, finding, url));
    } catch (error) {
      if (!(error instanceof QaError)) throw error;
      lines.push(`The thread of ${finding.id} was not read. ${turn.caller.masker.text(error.message)}`);
    }
  }
  return lines;
}

/** What was said about the findings since the last round. */
export function threadsSection(state: SessionState): string | undefined {
  const said = eventsOf(state, 'thread-read', state.round).flatMap(({ data }) => {
    const id = state.findings.find(({ key }) => key === data.finding)?.id;
    return data.comments.map(
      ({ author, at, body }) => `On ${id} (${data.url}), ${author}, ${at.slice(0, 10)}:\n${body}`,
    );
  });
  return said.length > 0 ? `## New in the threads of findings\n${fenced(said.join('\n\n'))}` : undefined;
}
