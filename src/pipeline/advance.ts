import { checkSession } from '../report/check.ts';
import { renderSession } from '../report/render.ts';
import { actionBlock, statusList } from '../report/summary.ts';
import { QaError } from '../support/errors.ts';
import { dueOf } from './due.ts';
import { activeLeases, endLease } from './leases.ts';
import { stopApplication } from './open/application.ts';
import type { Turn } from './part.ts';
import { PARTS } from './parts.ts';
import { record } from './record.ts';

export async function runHooks(turn: Turn, hook: 'start' | 'deliver' | 'wrapUp'): Promise<string[]> {
  const lines: string[] = [];
  for (const part of PARTS) lines.push(...((await part[hook]?.(turn)) ?? []));
  return lines;
}

async function deliver(turn: Turn): Promise<string[]> {
  const { project, session } = turn;
  const lines = await runHooks(turn, 'deliver');
  lines.push(...(await renderSession(project, session)).notices);
  const problems = await checkSession(project, session);
  // A journal is never rewritten, so a secret in it is told of, and does not withhold the verdict for ever.
  const secrets = problems.filter((problem) => problem.includes('holds a secret'));
  const others = problems.filter((problem) => !secrets.includes(problem));
  if (others.length > 0) {
    const message = `The report is not delivered, since \`qa check\` finds:\n  ${others.join('\n  ')}`;
    throw new QaError('check-failed', message, 'Put that right, then repeat the command.');
  }
  if (secrets.length > 0) lines.push('Do not commit or share this session as it is:', ...secrets.slice(0, 3));
  record(turn, 'deliver', { type: 'delivered', data: {} });
  return lines;
}

async function wrapUp(turn: Turn): Promise<string[]> {
  const { session } = turn;
  const lines = await runHooks(turn, 'wrapUp');
  for (const { id, ended } of session.state.round.leases) if (!ended) await endLease(turn, id);
  // Nothing is due once the round has ended, so its files must be final before that.
  lines.push(...(await renderSession(turn.project, session)).notices);
  record(turn, 'wrap-up', { type: 'wrapped-up', data: {} });
  const { url } = session.state.round.environment;
  const shared = activeLeases(session.root).some((other) => other.session.state.round.environment.url === url);
  if (!shared) await stopApplication(turn.caller.host, url);
  return lines;
}

/** Renders the session, and gives the result for the user. */
export async function resultLines({ project, session }: Turn): Promise<string[]> {
  const { state } = session;
  const { report, notices } = await renderSession(project, session);
  const actions = state.round.wrappedUpAt ? actionBlock(project, state) : '';
  return [...notices, statusList(project, state), `Report: ${report}`, actions].filter(Boolean);
}

/** Passes every step that needs no judgment: delivery, and then the wrap-up. `lines` hold the result for the user. */
export async function advance(turn: Turn): Promise<{ lines: string[]; done: boolean }> {
  const { session } = turn;
  const isClear = (stage: string): boolean => {
    const due = dueOf(turn);
    return due.stage === stage && due.gaps.length === 0;
  };
  const before = session.state.events.length;
  const lines = isClear('report') ? await deliver(turn) : [];
  if (isClear('retro')) lines.push(...(await wrapUp(turn)));
  const done = session.state.round.wrappedUpAt !== undefined;
  return { lines: session.state.events.length === before ? lines : [...lines, ...(await resultLines(turn))], done };
}
