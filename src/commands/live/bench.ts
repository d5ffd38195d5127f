import { join } from 'node:path';
import * as z from 'zod';
import { dueAfterRun, dueLine } from '../../pipeline/due-text.ts';
import { heldRun, liveRunOf } from '../../pipeline/execute/live-run.ts';
import { environmentOfRound } from '../../pipeline/execute/run-options.ts';
import { leasedTurn } from '../../pipeline/leases.ts';
import { ensureApplication } from '../../pipeline/open/application.ts';
import type { Turn } from '../../pipeline/part.ts';
import { unseenDiscoveries } from '../../pipeline/parts/discoveries.ts';
import { loadProject } from '../../profile/load.ts';
import type { Project } from '../../profile/project.ts';
import { runOptionsFor } from '../../runner/configure.ts';
import type { LiveRun } from '../../runner/live/live-run.ts';
import { LOCAL } from '../../support/local.ts';
import type { Context } from '../command.ts';
import { naming } from '../round/flags.ts';

export const benchFlags = {
  lease: naming.lease,
  baseUrl: z.string().optional().describe('Outside a round: the address of the application. It is remembered'),
};

/** Where live steps run: in the round of a lease, or with none as scratch work. */
export interface Bench {
  project: Project;
  live: LiveRun;
  turn?: Turn;
}

type Flags = { lease?: string; baseUrl?: string };

function scratch(project: Project, context: Context, baseUrl: string | undefined, address: string | undefined): Bench {
  const last = context.host.hold('scratch', () => ({ baseUrl, close: async () => undefined }));
  const guessed =
    project.profile.environments === 'none' && /^https?:\/\//.test(address ?? '')
      ? URL.parse(address ?? '')?.origin
      : undefined;
  const chosen = baseUrl ?? last.baseUrl ?? guessed;
  const options = runOptionsFor(project, { baseUrl: chosen }, context);
  last.baseUrl = chosen;
  const evidence = join(project.root, LOCAL, 'scratch');
  return {
    project,
    live: heldRun(context.host, `scratch ${options.site.url}`, { ...options, evidence }, project.definitions),
  };
}

/** `address` is what the first step opens: with no profile and no round, a whole URL there names the application. */
export function benchOf(flags: Flags, context: Context, address?: string): Bench {
  const project = loadProject(context);
  const turn = leasedTurn(project, context, { lease: flags.lease });
  const same = (one: string, other: string): boolean => one.replace(/\/+$/, '') === other.replace(/\/+$/, '');
  if (turn && (!flags.baseUrl || same(flags.baseUrl, turn.session.state.round.environment.url)))
    return { project, turn, live: liveRunOf(turn) };
  return scratch(project, context, flags.baseUrl, address);
}

/** An application that the round started has ended with an earlier host, and is started again. */
export async function reviveApplication({ project, turn }: Bench): Promise<void> {
  if (turn?.session.state.round.preflight?.started)
    await ensureApplication(project, environmentOfRound(turn), turn.caller);
}

/** How a reply ends: what others found out, and what is due. Scratch work has neither. */
export const closingLines = ({ turn }: Bench, whole: boolean = false): string[] =>
  turn ? [...unseenDiscoveries(turn), whole ? dueAfterRun(turn) : dueLine(turn)] : [];
