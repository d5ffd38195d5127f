import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { changedGuards } from '../../automation/guards/changed.ts';
import type { Autotests } from '../../automation/runners.ts';
import { autotestsOf } from '../../session/automation.ts';
import { verdictsOf } from '../../session/verdicts.ts';
import { QaError } from '../../support/errors.ts';
import { attempt, hashOfTest, pathOfTest } from '../automate/attempt.ts';
import { automationBrief } from '../automate/brief.ts';
import { pendingRequirements } from '../automate/pending.ts';
import { autotestLines } from '../automate/print.ts';
import { type Part, submitKey, type Turn } from '../part.ts';
import { record } from '../record.ts';
import { isRequirement, words } from './fields.ts';

/** The profile's autotests, where this round must leave some. */
function required({ project: { profile }, session }: Turn): Autotests | undefined {
  const { mode, environment, preflight } = session.state.round;
  if (profile.autotests === 'none' || environment.writes === 'deny' || preflight?.reachable === false) return undefined;
  return mode === 'automation' || (mode === 'full' && profile.autotests.when === 'always')
    ? profile.autotests
    : undefined;
}

/** A test that was red with its requirement runs again once that passes; green proves it. */
async function rerunRed(turn: Turn): Promise<string[]> {
  const { autotests } = turn.project.profile;
  const { root, state } = turn.session;
  if (autotests === 'none' || state.round.environment.writes === 'deny') return [];
  const passing = verdictsOf(state).requirements.filter(({ verdict }) => verdict === 'pass');
  const lines: string[] = [];
  for (const { status, file, covers, how, on, sha256 } of autotestsOf(state)) {
    if (status !== 'red' || !covers.every((id) => passing.some((one) => one.id === id))) continue;
    if (!existsSync(join(root, pathOfTest(file))) || hashOfTest(root, file) !== sha256) continue;
    lines.push(...autotestLines(await attempt(turn, autotests, { file, covers, how, on })));
  }
  return lines;
}

async function noteGuards(turn: Turn): Promise<string[]> {
  const guards = await changedGuards(turn.project.root, turn.caller.env);
  if (guards.length > 0) record(turn, 'deliver', { type: 'guards-changed', data: { guards } });
  return [];
}

/** Trouble with a test command or the guards file is told of, and does not withhold the verdict. */
function told(error: unknown): string[] {
  if (error instanceof QaError) return [error.message, error.next];
  throw error;
}

/** Each settled requirement gets a proven autotest, or a reason why not. */
export const automationPart: Part = {
  submit: {
    'not-automated': submitKey({
      schema: z.record(z.string(), words),
      roles: ['qa-automator', 'manager'],
      take: (reasons, { session }, refuse) =>
        Object.entries(reasons)
          .filter(([id]) => isRequirement(session.state, id, refuse))
          .map(([id, reason]) => ({ type: 'automation-skipped', data: { covers: [id], reason } })),
    }),
  },
  gaps(turn) {
    const ids = required(turn) ? pendingRequirements(turn.session.state).map(({ id }) => id) : [];
    if (ids.length === 0) return [];
    const text = `An autotest for ${ids.join(', ')}: \`qa automate\`. Only where none can be written, submit \`not-automated: { ID: reason }\`.`;
    return [{ stage: 'automate', role: 'qa-automator', text }];
  },
  brief(role, turn) {
    const { autotests } = turn.project.profile;
    const automates = role === 'qa-automator' || (role === 'manager' && turn.session.state.round.mode === 'automation');
    return automates && autotests !== 'none' ? automationBrief(turn, autotests) : undefined;
  },
  async deliver(turn) {
    const lines = [...(await rerunRed(turn).catch(told)), ...(await noteGuards(turn).catch(told))];
    const { autotests } = turn.project.profile;
    const ids = pendingRequirements(turn.session.state).map(({ id }) => id);
    const asks = autotests !== 'none' && autotests.when === 'ask' && ids.length > 0;
    return asks
      ? [
          ...lines,
          `No autotest yet for ${ids.join(', ')}. Show the result, and ask the user whether to run \`qa automate\`.`,
        ]
      : lines;
  },
};
