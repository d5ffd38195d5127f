import type { Events } from '../../session/events.ts';
import { eventsOf, type Finding, isOpen } from '../../session/state.ts';
import { QaError } from '../../support/errors.ts';
import { clip, oneLine } from '../../support/text.ts';
import { findDuplicates, sameTitle } from '../../tracker/duplicates.ts';
import { openTracker } from '../../tracker/open.ts';
import type { Turn } from '../part.ts';
import { record } from '../record.ts';
import { filedAt } from './threads.ts';

type Alike = Events['duplicates-searched']['tasks'];

/** Searches the tracker for a finding, and records what it has. The task under test and its relatives do not count. */
export async function duplicatesOf(turn: Turn, { key, title }: Finding): Promise<Alike> {
  const { project, caller, session } = turn;
  const { task, findings } = session.state;
  const relatives = task.links.filter(({ kind }) => kind === 'parent').map(({ url }) => url);
  const ownReports = findings.flatMap((other) => (other.known ? [] : (filedAt(session.state, other) ?? [])));
  const found = await findDuplicates(openTracker(project, caller), title, [
    task.url ?? '',
    ...relatives,
    ...ownReports,
  ]);
  const tasks = found.map((one) => ({
    url: one.url,
    title: clip(oneLine(caller.masker.text(one.title)), 160),
    status: one.status,
  }));
  record(turn, 'submit', { type: 'duplicates-searched', data: { finding: key, title, tasks } });
  return tasks;
}

function linesFor(turn: Turn, { id, key, title }: Finding, tasks: Alike): string[] {
  const same = tasks.find((task) => sameTitle(task.title, title));
  if (same) {
    record(turn, 'submit', { type: 'finding-worded', data: { key, wording: { known: same.url } } });
    return [`${id} confirms ${same.url} (${same.status}).`];
  }
  if (tasks.length === 0) return [];
  return [
    `The tracker may have ${id} already. If so, submit \`findings: [{ id: ${id}, known: URL }]\`.`,
    ...tasks.map((task) => `  ${task.url} (${task.status}) ${JSON.stringify(task.title)}`),
  ];
}

/** Searches for each open finding that is filed nowhere, once for each of its titles. A failed search stops nothing. */
export async function searchDuplicates(turn: Turn): Promise<string[]> {
  const { state } = turn.session;
  if (turn.project.profile.tracker === 'none') return [];
  const searches = eventsOf(state, 'duplicates-searched', state.round).map(({ data }) => data);
  const isDone = ({ key, title }: Finding): boolean =>
    searches.some((one) => one.finding === key && one.title === title && !one.error);
  const lines: string[] = [];
  for (const finding of state.findings.filter((one) => isOpen(one) && !filedAt(state, one) && !isDone(one))) {
    try {
      lines.push(...linesFor(turn, finding, await duplicatesOf(turn, finding)));
    } catch (thrown) {
      if (!(thrown instanceof QaError)) throw thrown;
      const error = turn.caller.masker.text(thrown.message);
      const data = { finding: finding.key, title: finding.title, tasks: [], error };
      record(turn, 'submit', { type: 'duplicates-searched', data });
      return [...lines, `The tracker was not searched for duplicates. ${error}`];
    }
  }
  return lines;
}
