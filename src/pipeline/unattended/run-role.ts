import type { HarnessName } from '../../harness/harness.ts';
import { type AgentRun, type Limits, runAgent } from '../../harness/launch.ts';
import type { RoleEnding } from '../../session/role-events.ts';
import type { Lease } from '../../session/state.ts';
import { clip, oneLine } from '../../support/text.ts';
import { briefOf } from '../briefs.ts';
import { dueOf } from '../due.ts';
import { dueAfterRun } from '../due-text.ts';
import { endLease } from '../leases.ts';
import type { Turn } from '../part.ts';
import { record } from '../record.ts';
import { ownGaps } from '../roles.ts';

export interface Agent {
  harness: HarnessName;
  model?: string;
}

/** The round as the process that holds a lease will see it. */
function turnUnder(turn: Turn, lease: Lease): Turn {
  const env = { ...turn.caller.env, QA_ROLE: lease.role, QA_LEASE: lease.id };
  return { ...turn, lease, caller: { ...turn.caller, env } };
}

const isHeld = ({ session }: Turn, lease: Lease): boolean =>
  session.state.round.leases.some(({ id, ended }) => id === lease.id && !ended);

/** Whether the stage at which the round stands still waits for this holder. */
function isAwaited(turn: Turn, lease: Lease): boolean {
  const { stage, gaps } = dueOf(turn);
  return isHeld(turn, lease) && ownGaps(turn, gaps).some((gap) => gap.stage === stage);
}

/** The journal decides. What the process said of itself counts only as the cause of work left undone. */
function judged(run: AgentRun, awaited: boolean, recorded: number): Pick<RoleEnding, 'end' | 'cause'> {
  if (!awaited) return { end: 'done', cause: '' };
  if (run.end !== 'done') return run;
  const what = recorded === 0 ? 'it ended and recorded nothing' : 'it ended with work still due';
  return { end: 'unfinished', cause: run.text ? `${what}; its last words: "${oneLine(run.text)}"` : what };
}

/** Runs a lease's role as a fresh process, and journals how it ended. A lease with work left stays held, to resume. */
export async function runRole(manager: Turn, lease: Lease, agent: Agent, limits: Limits): Promise<RoleEnding> {
  const { session, project, caller } = manager;
  const { id, role } = lease;
  const turn = turnUnder(manager, lease);
  const name = lease.share ? `${role} (${lease.share.join(', ')})` : role;
  const progress = (line: string): void => caller.progress(line.replace(role, () => name));
  const own = (): number => session.state.events.filter((event) => event.lease === id).length;
  const before = own();
  progress(`${role}: started in ${agent.harness}`);
  const prompt = `${briefOf(turn, lease)}\n\n${dueAfterRun(turn)}`;
  const { env, signal } = caller;
  const run = await runAgent({ ...agent, role, lease: id, prompt, limits, cwd: project.root, env, signal, progress });

  const recorded = own() - before;
  const { end, cause } = judged(run, isAwaited(turn, lease), recorded);
  const { ms, tokens, usd } = run;
  const told = clip(caller.masker.text(cause), 400);
  const ending = { holder: role, harness: agent.harness, end, cause: told, recorded, ms, tokens, usd };
  record(manager, 'lease', { type: 'role-ended', data: ending });
  if (end === 'done' && role !== 'manager' && isHeld(turn, lease)) await endLease(manager, id);
  progress(`${role}: ${end} after ${Math.round(ms / 1000)} s and ${tokens} tokens`);
  return ending;
}
