import { relative, resolve } from 'node:path';
import * as z from 'zod';
import { passedOrFailed } from '../../model/results.ts';
import type { NewEvent } from '../../session/events.ts';
import { eventsOf, type SessionState, scenarioOf } from '../../session/state.ts';
import { type Shortfall, verdictsOf } from '../../session/verdicts.ts';
import { readText } from '../../support/files.ts';
import { oneLine } from '../../support/text.ts';
import { removeCopy } from '../execute/scenario-files.ts';
import { type Gap, type Part, submitKey } from '../part.ts';
import { record } from '../record.ts';
import { isRequirement, listOf, words } from './fields.ts';
import { awaitsJudgment } from './judgments.ts';

const notCovered = submitKey({
  schema: z.record(z.string(), words.nullable()),
  roles: ['manager', 'qa-manual'],
  transition: 'account',
  take: (reasons, { session }, refuse) =>
    Object.entries(reasons)
      .filter(([id]) => isRequirement(session.state, id, refuse))
      .map(([requirement, reason]) => ({ type: 'not-covered', data: { requirement, reason: reason ?? undefined } })),
});

/** Why a scenario must stay; nothing for one that never settled anything, or whose requirements have since changed. */
function reasonToKeep(state: SessionState, id: string): string | undefined {
  const recorded = scenarioOf(state, id);
  if (!recorded) return state.round.plan.some((item) => item.id === id) ? undefined : 'is no scenario of this session';
  const covered = state.requirements.filter((one) => recorded.scenario.covers.includes(one.id));
  if (covered.length > 0 && covered.every(({ dismissed }) => dismissed)) return undefined;
  if (recorded.redIn !== undefined)
    return 'is red, and cannot be dropped. If it guessed wrong, send it again with `why:`';
  const settled = eventsOf(state, 'scenario-ran').some(({ data }) => data.scenario === id && passedOrFailed(data));
  const outdated = covered.some(({ changed }) => changed && changed.round > recorded.round);
  return settled && !outdated
    ? 'has settled a requirement before, so it stays. Send a revision under the same id'
    : undefined;
}

const drop = submitKey({
  schema: z.record(z.string(), words),
  roles: ['qa-manual', 'manager'],
  transition: 'account',
  take(reasons, turn, refuse) {
    for (const [scenario, reason] of Object.entries(reasons)) {
      const { state, root } = turn.session;
      const [kept, recorded] = [reasonToKeep(state, scenario), scenarioOf(state, scenario)];
      if (kept) refuse(`${scenario} ${kept}`);
      else {
        if (recorded) removeCopy(root, recorded);
        record(turn, 'account', { type: 'scenario-dropped', data: { scenario, reason } });
      }
    }
    return [];
  },
});

const source = submitKey({
  schema: listOf(z.strictObject({ requirement: words, file: words, quote: words, holds: z.boolean() })),
  roles: ['qa-manual'],
  transition: 'account',
  take: (checks, { project, session: { state } }, refuse) =>
    checks.flatMap((check): NewEvent[] => {
      const path = resolve(project.root, check.file);
      const file = relative(project.root, path).replaceAll('\\', '/');
      if (!isRequirement(state, check.requirement, refuse)) return [];
      if (state.requirements.find(({ id }) => id === check.requirement)?.channel !== 'static') {
        refuse(
          `${check.requirement} is not marked \`channel: static\`; reading the source cannot settle what happens at run time`,
        );
      } else if (file.startsWith('../')) refuse(`${check.file} is outside the project`);
      else if (!oneLine(readText(path, check.file)).includes(oneLine(check.quote)))
        refuse(`${file} does not hold that quote`);
      else return [{ type: 'source-verified', data: { ...check, file } }];
      return [];
    }),
});

function lackOf(state: SessionState, { kind, scenario = '' }: Shortfall): string | undefined {
  if (kind === 'no-scenario') return 'has no scenario';
  if (kind === 'outdated') return 'has changed since its scenarios were written: send them again, revised if need be';
  if (kind === 'no-browser-evidence') return 'is about the UI, and no scenario used the browser';
  if (kind === 'not-run') return `waits for ${scenario} to be sent`;
  const run = state.round.runs.find((one) => one.scenario === scenario);
  return kind === 'unsettled' && run && !awaitsJudgment(run)
    ? `has ${scenario} ${run.outcome} (send it again, or \`drop: {${scenario}: REASON}\`)`
    : undefined;
}

/** Each requirement has scenarios that settle it, or a reason why not. */
export const coveragePart: Part = {
  submit: { 'not-covered': notCovered, drop, source },
  gaps({ session: { state } }) {
    if (state.round.mode !== 'full' || state.round.preflight?.reachable === false) return [];
    return verdictsOf(state).requirements.flatMap(({ id, shortfalls }): Gap[] => {
      const lacks = shortfalls.flatMap((shortfall) => lackOf(state, shortfall) ?? []);
      if (lacks.length === 0 || shortfalls.some(({ kind }) => kind === 'declared')) return [];
      const template = { 'not-covered': { [id]: '<only if it cannot be tested: why…>' } };
      return [{ stage: 'run', role: 'qa-manual', requirement: id, text: `${id} ${lacks.join(', and ')}.`, template }];
    });
  },
};
