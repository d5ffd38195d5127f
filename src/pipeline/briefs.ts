import { existsSync, readFileSync } from 'node:fs';
import type { Mode, Role } from '../session/events.ts';
import { isOpen, type Lease, requirementsOf } from '../session/state.ts';
import { packagePath } from '../support/package.ts';
import { coverageDocument } from './briefs/reviewed-document.ts';
import { fenced, requirementsSection, taskSection } from './briefs/task-section.ts';
import { dueOf } from './due.ts';
import { definitionsOf } from './execute/definitions.ts';
import { activeLeases, issueLease, newLeaseId } from './leases.ts';
import type { Turn } from './part.ts';
import { unreviewed } from './parts/review.ts';
import { PARTS } from './parts.ts';
import { plays } from './roles.ts';

const MODE_LINES: Record<Mode, string | undefined> = {
  full: undefined,
  automation: 'This round only leaves autotests: no requirement needs new testing by hand.',
  smoke: 'This round is a smoke test: try the main path of each requirement once, and write nothing that stays.',
};

function engineText(name: string): string | undefined {
  const file = packagePath('engine', 'steps', `${name}.md`);
  return existsSync(file) ? readFileSync(file, 'utf8').trim() : undefined;
}

/** A manager who plays the executor is taught its craft, unless the replay has left nothing to test. */
function executes(turn: Turn, role: Role, whole: boolean): boolean {
  if (role !== 'manager') return role === 'qa-manual';
  const { round, findings } = turn.session.state;
  const { agent, preflight, runs } = round;
  if (round.mode === 'automation' && !whole) return false;
  const untested = (): boolean =>
    runs.length === 0 ||
    findings.some((one) => isOpen(one) && one.scenarios.length === 0) ||
    dueOf(turn).gaps.some(({ template }) => template?.['not-covered'] ?? template?.plan);
  return agent === 'chat' && plays(turn, 'qa-manual') && (whole || (preflight?.reachable !== false && untested()));
}

function application({ project, session: { state } }: Turn): string {
  const { environment, irreversible } = state.round;
  const { actors, fixtures, flows, targets } = definitionsOf(project, state);
  const defined = Object.entries({ actors, fixtures, flows, targets })
    .filter(([, byName]) => Object.keys(byName).length > 0)
    .map(([kind, byName]) => `${kind} ${Object.keys(byName).join(', ')}`);
  const unconfirmed = state.rounds
    .flatMap((round) => (round.irreversible === irreversible ? [] : round.irreversible))
    .filter(({ status }) => status === 'sent');
  return [
    `The application is at ${environment.url}.${defined.length > 0 ? ` Already defined: ${defined.join('; ')}.` : ''}`,
    ...unconfirmed.map(({ step }) => `Sent in an earlier round, and not confirmed: ${step}`),
  ].join('\n');
}

function underReview(turn: Turn): string | undefined {
  const [subject = 'report'] = unreviewed(turn.session.state.round);
  if (subject === 'report') return coverageDocument(turn.session.state);
  if (subject === 'plan') return '## To review\nThe plan, below.';
  const sections = [application(turn), ...PARTS.flatMap((part) => part.brief?.('qa-manual', turn) ?? [])];
  return `## The brief to review\nBeside the task and the step language, the executor is told this:\n${fenced(sections.join('\n\n'))}`;
}

/** All that the holder of a lease is told. `whole` leaves out nothing that it might need later. */
export function briefOf(turn: Turn, { id, role, share }: Omit<Lease, 'ended'>, whole: boolean = false): string {
  const { state } = turn.session;
  const executing = executes(turn, role, whole);
  const texts = [role, ...(executing && role === 'manager' ? ['qa-manual'] : [])];
  const accounts = role === 'manager' || role === 'qa-manual';
  const alone = role === 'manager' && activeLeases(turn.session.root).every(({ lease }) => lease.id === id);
  const passing = alone ? 'needed only while several are in use' : 'pass it to every command';
  return [
    `Write findings and all other text for people in this language: ${turn.project.profile.language}.`,
    `Round ${state.round.number} of ${state.id}. Role: ${role}. Lease: \`--lease ${id}\` (${passing}).`,
    MODE_LINES[state.round.mode],
    taskSection(state),
    requirementsSection(state, { share, besideTask: true }),
    role !== 'qa-analyst' && application(turn),
    ...texts.map(engineText),
    executing
      ? engineText('language')
      : role === 'manager' && 'To test more, `qa next --brief` prints the step language.',
    accounts && engineText('submit'),
    role === 'reviewer' && underReview(turn),
    ...new Set(PARTS.flatMap((part) => [part.brief?.(role, turn), executing && part.brief?.('qa-manual', turn)])),
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** With `executors: 2`, the requirements of executor 0 or 1. Those that one planned scenario joins stay together. */
export function shareOf({ session: { state } }: Turn, index: number): string[] {
  let groups = requirementsOf(state).map(({ id }) => [id]);
  for (const { covers } of state.round.plan) {
    const joined = groups.filter((group) => group.some((id) => covers.includes(id)));
    groups = groups.flatMap((group) => (group === joined[0] ? [joined.flat()] : joined.includes(group) ? [] : [group]));
  }
  return groups.filter((_, at) => at % 2 === index).flat();
}

/**
 * Gives a role its lease and its brief; a lease that it still holds is used again. `index` picks one of two executors.
 */
export function briefRole(turn: Turn, role: Role, index?: number): { lease: string; brief: string } {
  const share = role === 'qa-manual' && index !== undefined ? shareOf(turn, index) : undefined;
  const held = turn.session.state.round.leases.find(
    (one) => one.role === role && !one.ended && String(one.share) === String(share),
  );
  const lease = held?.id ?? newLeaseId();
  const brief = briefOf(turn, { id: lease, role, share });
  issueLease(turn, { lease, holder: role, brief, share });
  return { lease, brief };
}
