import { eventsOf, isOpen, type Round, type SessionState } from '../../session/state.ts';
import { usedBrowser, verdictsOf } from '../../session/verdicts.ts';
import { clip } from '../../support/text.ts';
import type { Captions } from '../captions.ts';
import { capitalised, sentence, some, unique } from './wording.ts';

export const dateOf = (round: Round): string => round.date ?? round.openedAt.slice(0, 10);

export const buildOf = ({ build }: Round, c: Captions): string => clip(build.id ?? c('build.unknown'), 60);

export const placeOf = ({ environment: { name, url } }: Round): string => (name ? `${name}, ${url}` : url);

/** A key with no number is only a file's name, such as `ticket`. */
export const titleOf = ({ task: { key = '', title } }: SessionState): string =>
  !/\d/.test(key) || title.toLowerCase().includes(key.toLowerCase()) ? title : `${key}: ${title}`;

/** What stands behind the verdict, in one sentence. */
export function headlineOf(state: SessionState, c: Captions): string {
  const { requirements } = verdictsOf(state);
  const ids = (verdict: string): string[] => requirements.filter((one) => one.verdict === verdict).map(({ id }) => id);
  const open = state.findings.filter(isOpen).length;
  const revisions = state.rounds.flatMap((round) => round.revisions);
  const revised = revisions.filter(({ kind, red, taken }) => kind === 'change' && red && taken).length;
  const parts = [
    state.damaged && c('headline.damaged'),
    state.round.mode === 'automation' && state.round.runs.length === 0 && c('headline.automation'),
    state.round.preflight?.reachable === false && c('headline.unreachable'),
    requirements.length
      ? c('headline.requirements', { passed: ids('pass').length, count: requirements.length })
      : c('headline.no-requirements'),
    ...(['fail', 'partial', 'not-covered'] as const).map(
      (verdict) => ids(verdict).length > 0 && c(`headline.${verdict}`, { ids: some(ids(verdict), c, 5) }),
    ),
    open > 0 && c('headline.findings', { count: open }),
    revised > 0 && c('headline.revised', { count: revised }),
  ];
  return sentence(capitalised(parts.filter(Boolean).join('; ')));
}

/** The warning on a round that was not delivered, with the cause if an agent stopped. */
export function unfinishedOf(state: SessionState, c: Captions): string | undefined {
  if (state.round.deliveredAt) return undefined;
  const ended = eventsOf(state, 'role-ended', state.round).at(-1)?.data;
  const cause = ended?.cause && sentence(c('headline.stopped', { role: ended.holder, text: ended.cause }));
  return cause ? `${c('headline.unfinished')} ${cause}` : c('headline.unfinished');
}

export function goalOf({ round: { goal, agent } }: SessionState, c: Captions): string {
  if (agent === 'none' && !goal?.text) return sentence(c('goal.no-agent'));
  const status = sentence(c(`goal.${goal?.status ?? 'not-confirmed'}`));
  return goal?.text ? `${status} ${sentence(capitalised(goal.text))}` : status;
}

export function methodOf({ round, rounds }: SessionState, c: Captions): string {
  const [count, browser] = [round.runs.length, round.runs.filter(usedBrowser).length];
  const roles = unique(round.leases.map(({ role }) => role)).filter((role) => role !== 'manager');
  const agents = roles.length ? c('method.roles', { roles: roles.join(', ') }) : c('method.solo');
  const sameBuild = round.build.id !== undefined && round.build.id === rounds.at(-2)?.build.id;
  return [
    count ? c('method.scenarios', { count, browser, api: count - browser }) : c('method.nothing'),
    round.agent === 'none' ? c('method.no-agent') : agents,
    ...(sameBuild ? [c('method.same-build')] : []),
  ].join(' ');
}

/** What the project lacks, and what that cost this round. */
export function limitsOf({ degradations }: Round, c: Captions): string {
  return sentence(degradations.map((capability) => c(`none.${capability}`)).join('; '));
}

/** What the preflight warned of. */
export const caveatsOf = ({ preflight }: Round, c: Captions): string[] => {
  const said = preflight?.caveats ?? [];
  const refused = (preflight?.actors ?? []).filter(({ ok, name }) => !ok && !said.some((line) => line.includes(name)));
  return [...said, ...refused.map(({ name, reason }) => c('preflight.login', { actor: name, text: reason }))];
};
