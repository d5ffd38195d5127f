import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadProject } from '../profile/load.ts';
import { writeWhole } from '../support/files.ts';
import { localFolder } from '../support/local.ts';
import { projectRoot } from '../support/paths.ts';
import { dueLine } from './due-text.ts';
import { activeLeases } from './leases.ts';
import type { Caller } from './part.ts';

/**
 * What an agent is told when it is about to stop in the middle of its round. A round is the agent's own if its lease
 * stands in the transcript. It is told once for each state of the journal, so an agent that cannot go on is let go.
 */
export function unfinishedRound(caller: Caller, transcript: string): string | undefined {
  const root = projectRoot(caller.cwd);
  const open = activeLeases(root).filter(({ lease }) => lease.role === 'manager');
  const said = open.length > 0 && existsSync(transcript) ? readFileSync(transcript) : undefined;
  for (const { session, lease } of open.filter((held) => said?.includes(held.lease.id))) {
    const mark = join(localFolder(root), 'reminded', lease.id);
    const position = String(session.state.events.length);
    if (existsSync(mark) && readFileSync(mark, 'utf8') === position) continue;
    writeWhole(mark, position);
    const due = dueLine({ project: loadProject(caller), session, caller, lease });
    return [
      `Round ${session.state.round.number} of ${session.id} is not finished. ${due}`,
      `Go on with \`qa next --lease ${lease.id}\`. If you are waiting for the user or a subagent, say so and stop.`,
    ].join('\n');
  }
  return undefined;
}
