import { randomBytes } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { loadProject } from '../profile/load.ts';
import type { Project } from '../profile/project.ts';
import type { Events } from '../session/events.ts';
import { sessionNamed } from '../session/lookup.ts';
import { Session } from '../session/session.ts';
import type { Lease } from '../session/state.ts';
import { QaError } from '../support/errors.ts';
import { writeWhole } from '../support/files.ts';
import { LOCAL, localFolder } from '../support/local.ts';
import type { Caller, Turn } from './part.ts';
import { record } from './record.ts';
import { isConfined } from './roles.ts';

// The journal holds each lease. Small local files lead from a lease to its session, so that no other session is read.

type Index = 'active' | 'ended' | 'last';

/** A lease that nobody has used for this long still works by name, but is no longer guessed. */
const FORGOTTEN_MS = 6 * 3_600_000;

const pointer = (root: string, index: Index, name: string = ''): string => join(root, LOCAL, 'leases', index, name);

function point({ root, id }: Session, index: Index, name: string): void {
  localFolder(root);
  writeWhole(pointer(root, index, name), id);
}

function follow(root: string, index: Index, name: string): Session | undefined {
  const file = pointer(root, index, name);
  const session = /^\w+$/.test(name) && existsSync(file) ? new Session(root, readFileSync(file, 'utf8')) : undefined;
  return session?.exists ? session : undefined;
}

/** Makes it the session that is meant when no lease is in use and none is named. */
export const markLast = (session: Session): void => point(session, 'last', 'session');

export const newLeaseId = (): string => `L${randomBytes(3).toString('hex')}`;

/** Records a lease, or a new brief for one that is held. */
export function issueLease(turn: Turn, data: Events['lease-issued']): Lease {
  point(turn.session, 'active', data.lease);
  record(turn, 'lease', { type: 'lease-issued', data });
  return { id: data.lease, role: data.holder, brief: data.brief, share: data.share, ended: false };
}

/** Ends a lease and closes its pages. */
export async function endLease(turn: Turn, id: string): Promise<void> {
  point(turn.session, 'ended', id);
  record(turn, 'lease', { type: 'lease-ended', data: { lease: id } });
  rmSync(pointer(turn.session.root, 'active', id), { force: true });
  await turn.caller.host.release(`live:${id}`);
}

/** The leases of this checkout that are in use, in any session. */
export function activeLeases(root: string): { session: Session; lease: Lease }[] {
  const folder = pointer(root, 'active');
  return (existsSync(folder) ? readdirSync(folder) : []).flatMap((id) => {
    const used = statSync(join(folder, id), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    const session = Date.now() - used < FORGOTTEN_MS ? follow(root, 'active', id) : undefined;
    const lease = session?.state.round.leases.find((held) => held.id === id && !held.ended);
    return session && lease ? [{ session, lease }] : [];
  });
}

export interface Naming {
  lease?: string;
  session?: string;
}

function named(root: string, id: string): { session: Session; lease: Lease } {
  const session = follow(root, 'active', id) ?? follow(root, 'ended', id);
  const lease = session?.state.round.leases.find((held) => held.id === id);
  if (session && lease) return { session, lease };
  const cause = session ? `belongs to an earlier round of ${session.id}` : 'is not known in this project';
  throw new QaError(
    'bad-lease',
    `The lease ${id} ${cause}.`,
    'Use the one in your brief, or get one with `qa start TASK`.',
  );
}

/** The turn of the lease that is named, or of the only one in use. Nothing when there is none. */
export function leasedTurn(project: Project, caller: Caller, naming: Naming): Turn | undefined {
  const id = (!isConfined(caller) && naming.lease) || caller.env.QA_LEASE;
  const only = naming.session && sessionNamed(project.root, naming.session).id;
  const held = id
    ? [named(project.root, id)]
    : activeLeases(project.root).filter(({ session }) => !only || session.id === only);
  if (held.length > 1) {
    const list = held.map(({ session, lease }) => `  ${lease.id}  ${lease.role} in ${session.id}`).join('\n');
    throw new QaError(
      'which-lease',
      `Several leases are in use:\n${list}`,
      'Repeat the command with `--lease` and yours.',
    );
  }
  const [one] = held;
  if (!one) return undefined;
  const file = pointer(project.root, 'active', one.lease.id);
  if (existsSync(file)) utimesSync(file, new Date(), new Date());
  return { project, caller, ...one };
}

/** As `leasedTurn`; with no lease in use, the manager's turn in the session that is named or was opened last. */
export function turnOf(caller: Caller, naming: Naming): Turn {
  const project = loadProject(caller);
  const leased = leasedTurn(project, caller, naming);
  if (leased) return leased;
  const session = naming.session ? sessionNamed(project.root, naming.session) : follow(project.root, 'last', 'session');
  if (!session) throw new QaError('no-round', 'No round has been opened here.', 'Open one with `qa start TASK`.');
  return { project, caller, session, lease: session.state.round.leases.findLast(({ role }) => role === 'manager') };
}
