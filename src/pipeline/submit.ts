import type * as z from 'zod';
import { renderSession } from '../report/render.ts';
import { statusList } from '../report/summary.ts';
import { QaError } from '../support/errors.ts';
import { advance } from './advance.ts';
import { dueOf } from './due.ts';
import { dueText } from './due-text.ts';
import { draftFindings } from './execute/draft-findings.ts';
import { replayRecorded } from './execute/offer.ts';
import { findingLines } from './execute/run-notes.ts';
import { endLease, issueLease } from './leases.ts';
import type { SubmitKey, Turn } from './part.ts';
import { PARTS } from './parts.ts';
import { outOfOrder, permit } from './permit.ts';
import { record } from './record.ts';
import { ownGaps, plays } from './roles.ts';

type Refuse = (problem: string) => void;

const described = ({ path, message }: z.core.$ZodIssue): string => {
  const place = path.map((part) => (typeof part === 'number' ? `entry ${part + 1}` : String(part))).join(', ');
  return `${place && `${place}: `}${message.replace(/^Invalid input: expected \w+, received undefined/, 'is missing')}`;
};

/** The value without its entries that are not valid; nothing if none of it is. */
function validPart(schema: z.ZodType, value: unknown, refuse: Refuse): { data: unknown } | undefined {
  const whole = schema.safeParse(value);
  if (whole.success) return whole;
  for (const issue of whole.error.issues) refuse(described(issue));
  if (value === null || typeof value !== 'object') return undefined;
  const bad = whole.error.issues.map(({ path }) => String(path[0]));
  const entries = Object.entries(value).filter(([key]) => !bad.includes(key));
  const rest = schema.safeParse(Array.isArray(value) ? entries.map(([, item]) => item) : Object.fromEntries(entries));
  return rest.success && entries.length > 0 ? rest : undefined;
}

async function take(turn: Turn, key: SubmitKey, value: unknown, refuse: Refuse): Promise<void> {
  const transition = key.transition ?? 'submit';
  if (!key.roles.some((role) => plays(turn, role))) return refuse(`that is for ${key.roles.join(' or ')}`);
  const early = outOfOrder(transition, dueOf(turn));
  if (early) return refuse(early);
  const valid = validPart(key.schema, value, refuse);
  try {
    if (valid) record(turn, transition, ...(await key.take(valid.data, turn, refuse)));
  } catch (error) {
    if (!(error instanceof QaError)) throw error;
    refuse(`${error.message} ${error.next}`);
  }
}

async function takeAll(turn: Turn, document: Record<string, unknown>): Promise<string[]> {
  const keys = new Map(PARTS.flatMap((part) => Object.entries(part.submit ?? {})));
  const unknown = Object.keys(document).filter((name) => !keys.has(name));
  const problems = unknown.map((name) => `${name}: there is no such key. There are ${[...keys.keys()].join(', ')}`);
  for (const [name, key] of keys) {
    if (name in document) await take(turn, key, document[name], (problem) => problems.push(`${name}: ${problem}`));
  }
  return problems;
}

/** Keeps what is valid in a document and lists every gap. When none is left, the round is delivered. */
export async function submit(
  turn: Turn,
  document: Record<string, unknown>,
): Promise<{ lines: string[]; problems: string[]; refused: boolean }> {
  const { project, session, lease } = turn;
  permit(turn, 'submit');
  const before = session.state;
  const problems = await takeAll(turn, document);
  await draftFindings(turn);
  const added = session.state.requirements.slice(before.requirements.length).map(({ id, quote }) => `${id}: ${quote}`);
  const lines = [...added, ...findingLines(before, session.state)];
  if (
    session.state.events
      .slice(before.events.length)
      .some(({ type }) => type === 'irreversible' || type === 'scenario-revised')
  ) {
    lines.push(...(await replayRecorded(turn)));
  }
  if (lease?.ended && !session.state.round.wrappedUpAt)
    issueLease(turn, { lease: lease.id, holder: lease.role, brief: lease.brief });

  const { stage, gaps } = dueOf(turn);
  // Each review has a reviewer of its own.
  const left = lease?.role === 'reviewer' && 'review' in document ? [] : ownGaps(turn, gaps);
  const handsIn = lease && lease.role !== 'manager' && Object.keys(document).some((key) => key !== 'discoveries');
  if (problems.length > 0) lines.push('Not taken (the rest is kept):', ...problems.map((problem) => `- ${problem}`));
  else if (handsIn && left.length === 0) await endLease(turn, lease.id);
  const advanced = problems.length > 0 ? [] : (await advance(turn)).lines;
  if (advanced.length === 0) {
    lines.push(...(await renderSession(project, session)).notices);
    if (before.round.deliveredAt && stage === 'open') lines.push(statusList(project, session.state));
  }
  const concluded =
    'goal' in document && left.some((gap) => gap.role !== 'reviewer' && ['task', 'plan', 'run'].includes(gap.stage));
  const over = advanced.length > 0 && session.state.round.wrappedUpAt;
  const current = { ...turn, lease: session.state.round.leases.find(({ id }) => id === lease?.id) };
  return {
    lines: [...lines, ...advanced, ...(over ? [] : [dueText(current)])],
    problems,
    refused: problems.length > 0 || concluded,
  };
}
