import { captionsOf } from '../../report/captions.ts';
import { bugReport } from '../../report/tracker-text.ts';
import { postsOf } from '../../session/service-events.ts';
import type { Finding } from '../../session/state.ts';
import { digest } from '../../support/digest.ts';
import { QaError } from '../../support/errors.ts';
import { carries } from '../../tracker/marker.ts';
import { postBody, postTitle } from '../../tracker/post-text.ts';
import type { Turn } from '../part.ts';
import { duplicatesOf } from './duplicates.ts';
import { outgoing, writableTracker } from './outgoing.ts';
import { type Posted, postOnce } from './post-once.ts';

async function refuseDuplicate(turn: Turn, finding: Finding): Promise<void> {
  const { id, known } = finding;
  const alike = known
    ? [known]
    : (await duplicatesOf(turn, finding)).map(({ url, title, status }) => `${url} (${status}) ${title}`);
  if (alike.length === 0) return;
  throw new QaError(
    'duplicate',
    `The tracker may have ${id} already:\n${alike.map((line) => `  ${line}`).join('\n')}`,
    `If it is another defect, repeat this with --anyway. If not, \`qa submit\` it as \`findings: [{ id: ${id}, known: URL }]\`.`,
  );
}

/** Files a finding as a task of its own, unless the tracker seems to have it. */
export async function fileBug(turn: Turn, id: string, anyway: boolean): Promise<Posted> {
  const tracker = writableTracker(turn);
  const { state } = turn.session;
  const finding = state.findings.find((one) => one.id === id.toUpperCase());
  if (!finding || finding.status === 'withdrawn' || finding.status === 'fixed') {
    const cause = finding ? `is ${finding.status}` : `is no finding of ${state.id}`;
    throw new QaError(
      'no-finding',
      `${id} ${cause}.`,
      '`qa status` lists the findings; `--session` names another session.',
    );
  }
  const key = digest(finding.key, 16);
  const begun = postsOf(state).some((post) => post.key === key && post.status !== 'failed');
  if (!begun && !anyway) await refuseDuplicate(turn, finding);
  const c = captionsOf(turn.project);
  const report = bugReport(state, finding, c);
  const [title, body] = [outgoing(turn, report.title), outgoing(turn, report.body)];
  return postOnce(turn, {
    key,
    kind: 'bug',
    finding: finding.key,
    text: `# ${title}\n\n${body}`,
    async find() {
      // A search index may lag behind; the newest tasks may not reach back far enough.
      const listed = [...(await tracker.newest()), ...(begun ? await tracker.search([key]) : [])];
      return listed.find((task) => carries(task.body, key))?.url;
    },
    send: () => tracker.create(postTitle(title), postBody(tracker, body, key, c('post.cut'))),
  });
}
