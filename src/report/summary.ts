import type { Project } from '../profile/project.ts';
import type { Round, SessionState } from '../session/state.ts';
import { verdictSoFar } from '../session/verdicts.ts';
import { clip, oneLine } from '../support/text.ts';
import { type Captions, captionsOf } from './captions.ts';
import { byPriority, contrastOf, isEnded, symptomOf } from './facts/findings.ts';
import { changesOf } from './facts/history.ts';
import { uncleanedIn } from './facts/loose-ends.ts';
import { type RequirementFacts, requirementFacts } from './facts/requirements.ts';
import { goalOf, headlineOf, titleOf } from './facts/round.ts';
import { some, unique } from './facts/wording.ts';
import { joined } from './markdown.ts';

const ICONS = { pass: '✓', fail: '✗', partial: '~', 'not-covered': '○' };
const LISTED_PASSES = 5;

const short = (words: string, most: number): string => clip(oneLine(words), most);

function requirementLine(requirement: RequirementFacts, c: Captions): string {
  const { id, verdict, was, findings, failures, shortfalls, labels } = requirement;
  const reasons = [...findings.map((finding) => finding.id), ...failures, ...shortfalls, ...labels].join('; ');
  const head = `${ICONS[verdict]} ${id} ${c(`verdict.${verdict}`)}${was ? ` (${was})` : ''}`;
  return `${head}: ${short(requirement.text, 110)}${reasons && ` [${short(reasons, 240)}]`}`;
}

/** The round on one screen, for the chat. Each line reads without its icon. */
export function statusList(project: Project, state: SessionState): string {
  const c = captionsOf(project);
  const { round } = state;
  const requirements = requirementFacts(state, c);
  const passes = requirements.filter(({ verdict }) => verdict === 'pass');
  // A pass that is news, or that rests on weak evidence, keeps its line.
  const folded = passes.length > LISTED_PASSES ? passes.filter(({ was, labels }) => !was && !labels.length) : [];
  const ids = folded.map(({ id }) => id);
  const findings = byPriority(state.findings)
    .filter((one) => !isEnded(one))
    .flatMap((one) => [
      `${one.id} ${one.priority}, ${c(`status.${one.status}`)}: ${short(symptomOf(one, c), 160)}`,
      // The tool's title names no symptom.
      one.wordedBy === 'tool' && `  ${short(contrastOf(one, c), 240)}`,
    ]);
  const verdict = `${c('verdict')}: ${c(`verdict.${verdictSoFar(state)}`)}`;
  return joined(
    '\n',
    `${short(titleOf(state), 80)}. ${c('round.number', { round: round.number })}. ${verdict}. ${headlineOf(state, c)}`,
    !round.deliveredAt && c('headline.unfinished'),
    `${c('goal')}: ${short(goalOf(state, c), 300)}`,
    ...requirements.filter((one) => !folded.includes(one)).map((one) => requirementLine(one, c)),
    ids.length > 0 && `${ICONS.pass} ${c('list.passed', { count: ids.length, ids: some(ids, c, 12) })}`,
    ...findings,
    round.number > 1 && c('list.since', { round: round.number - 1, changes: changesOf(state, c) }),
  );
}

function brokenAccess({ preflight, environment, runs }: Round, c: Captions): string[] {
  const results = runs.flatMap((run) => run.results);
  const blockedBy = (...causes: string[]) => results.filter((result) => causes.includes(result.blockedBy ?? ''));
  if (preflight?.reachable === false || blockedBy('unreachable').length) {
    return [c('action.unreachable', { url: environment.url })];
  }
  const named = (blocked: typeof results): string => some(unique(blocked.map(({ id }) => id)), c, 3);
  const logins = (preflight?.actors ?? []).filter(({ ok }) => !ok);
  const [lacking, unapproved] = [blockedBy('secret', 'identity'), blockedBy('approval')];
  const access = logins.length
    ? logins.map(({ name, reason }) => c('action.login', { actor: name, text: reason }))
    : lacking.slice(0, 1).map(({ reason }) => c('action.access', { scenarios: named(lacking), text: reason }));
  return unapproved.length ? [...access, c('action.approval', { scenarios: named(unapproved) })] : access;
}

/** What the user is asked to do. "Needs you" is only for a decision or broken access. Empty when all is routine. */
export function actionBlock(project: Project, { round, findings }: SessionState): string {
  const c = captionsOf(project);
  const needed = [
    ...findings
      .filter(({ status }) => status === 'awaiting-decision')
      .map(({ id, decision, title }) => c('action.decide', { id, text: decision ?? title })),
    ...round.revisions
      .filter(({ taken, needs }) => !taken && needs === 'person')
      .map(({ scenario, stated }) => c('action.approve-change', { scenario, stated: stated?.join(', ') })),
    ...brokenAccess(round, c),
  ];
  const left = uncleanedIn([round]);
  const optional = [
    ...round.irreversible
      .filter(({ status }) => status === 'sent')
      .map(({ step }) => c('action.unconfirmed', { step })),
    round.handChecks.length > 0 && c('action.by-hand', { count: round.handChecks.length }),
    round.questions.length > 0 && c('action.questions', { count: round.questions.length }),
    left.length > 0 && c('action.leftovers', { text: some(left, c, 3) }),
  ];
  return joined(
    '\n',
    ...needed.map((line) => `${c('action.needs-you')}: ${short(line, 400)}`),
    ...optional.map((line) => line && `${c('action.optional')}: ${short(line, 400)}`),
  );
}
