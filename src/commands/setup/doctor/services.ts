import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { probeLogs } from '../../../logs/probe.ts';
import type { Project } from '../../../profile/project.ts';
import { probeTms } from '../../../tms/probe.ts';
import { probeTracker } from '../../../tracker/probe.ts';
import type { Context } from '../../command.ts';
import { type Check, check, tried } from './check.ts';

const SERVICES = [
  { name: 'tracker', probe: probeTracker, without: 'a task is a file or text' },
  { name: 'tms', probe: probeTms, without: 'cases are Markdown files' },
  { name: 'logs', probe: probeLogs, without: 'diagnosis uses replies only' },
] as const;

function autotestsCheck({ root, profile: { autotests } }: Project): Check {
  if (autotests === 'none') return check('autotests', 'none', 'a round leaves no autotest; its scenarios still replay');
  const folder = existsSync(resolve(root, autotests.dir)) ? '' : `${autotests.dir} does not exist yet; `;
  return check('autotests', 'unverified', `${folder}the first \`qa automate\` runs the test command`);
}

function knowledgeCheck({ root, profile: { knowledge } }: Project): Check {
  if (knowledge === 'none') return check('knowledge', 'none', 'product notes go beside the sessions');
  if (existsSync(resolve(root, knowledge))) return check('knowledge', 'ok', knowledge);
  return check('knowledge', 'failed', `there is no ${knowledge}. Make it, or set knowledge: none.`);
}

/** Reads from each service. Nothing is written, so writing stays unverified. */
export async function serviceChecks(project: Project, context: Context): Promise<Check[]> {
  const { profile } = project;
  const probed = SERVICES.map(({ name, probe, without }) =>
    profile[name] === 'none' ? check(name, 'none', without) : tried(name, () => probe(project, context)),
  );
  const writes = profile.tracker !== 'none' && profile.tracker.write;
  return [
    ...(await Promise.all(probed)),
    ...(writes ? [check('tracker writes', 'unverified', 'nothing is posted to try them')] : []),
    autotestsCheck(project),
    knowledgeCheck(project),
  ];
}
