import { dateOf } from '../../report/facts/round.ts';
import { Session } from '../../session/session.ts';
import { messageOf } from '../../support/errors.ts';
import { clip, oneLine, plural } from '../../support/text.ts';
import { activeSessions } from './activity.ts';
import { type RoundSummary, summaryOf } from './rounds.ts';

export interface ProjectDigest {
  root: string;
  rounds: RoundSummary[];
  /** Sessions that were worked on and cannot be read. A short digest must not pass for a quiet day. */
  unread: string[];
}

export function digestOf(root: string, since: string): ProjectDigest {
  const digest: ProjectDigest = { root, rounds: [], unread: [] };
  for (const id of activeSessions(root, since)) {
    try {
      const session = new Session(root, id);
      if (!session.exists) throw new Error('it is not on this branch');
      const { state } = session;
      const recent = state.rounds.filter((round) => dateOf(round) >= since);
      digest.rounds.push(...(recent.length ? recent : [state.round]).map((round) => summaryOf(state, round)));
    } catch (error) {
      digest.unread.push(`${id}: ${messageOf(error)}`);
    }
  }
  return digest;
}

const named = (what: string, ids: string[]): string => (ids.length ? `; ${what} ${ids.join(', ')}` : '');

const roundLines = ({ date, task, round, verdict, found, fixed, stillOpen, awaiting }: RoundSummary): string[] => [
  `  ${date}  ${clip(oneLine(task), 80)}, round ${round}: ${verdict}${named('fixed', fixed)}${named('still open', stillOpen)}${named('a decision is awaited on', awaiting)}`,
  ...found.map(({ id, priority, title }) => `    ${id} ${priority}: ${clip(oneLine(title), 120)}`),
];

export function digestText(projects: ProjectDigest[], since: string): string {
  if (projects.length === 0) return `No rounds since ${since}.`;
  const rounds = projects.flatMap((project) => project.rounds);
  const [found, fixed] = [rounds.flatMap((round) => round.found), rounds.flatMap((round) => round.fixed)];
  return [
    `Since ${since}: ${plural(rounds.length, 'round')} in ${plural(projects.length, 'project')}, ${plural(found.length, 'new finding')}, ${fixed.length} fixed.`,
    ...projects.flatMap(({ root, rounds, unread }) => [
      '',
      root,
      ...rounds.toSorted((one, other) => one.date.localeCompare(other.date)).flatMap(roundLines),
      ...unread.map((cause) => `  Not read: ${cause}`),
    ]),
  ].join('\n');
}
