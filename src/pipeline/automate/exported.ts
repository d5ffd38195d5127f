import { join, relative, sep } from 'node:path';
import { exportPlaywright } from '../../automation/export/playwright.ts';
import { refusalsOf } from '../../automation/export/refusals.ts';
import type { Autotests } from '../../automation/runners.ts';
import { specSuffix } from '../../automation/spec-suffix.ts';
import { passedOrFailed } from '../../model/results.ts';
import { scenarioOf } from '../../session/state.ts';
import type { Turn } from '../part.ts';
import { record } from '../record.ts';
import type { Candidate } from './attempt.ts';
import { pendingRequirements } from './pending.ts';

/** Writes a spec for each requirement that lacks a test. One that has no faithful export is recorded as skipped. */
export function exportPending(turn: Turn, { dir }: Autotests): { candidates: Candidate[]; lines: string[] } {
  const { root, state } = turn.session;
  const lines: string[] = [];
  const candidates = pendingRequirements(state).flatMap(({ id, runs }): Candidate[] => {
    const settled = runs.filter(passedOrFailed);
    const scenarios = settled.flatMap(({ scenario }) => scenarioOf(state, scenario)?.scenario ?? []);
    const refusals = scenarios.flatMap((scenario) =>
      refusalsOf(scenario, root).map(({ reason }) => `${scenario.id}: ${reason}`),
    );
    const fit = scenarios.filter((scenario) => refusalsOf(scenario, root).length === 0);
    if (refusals.length > 0) {
      lines.push(`not exported  ${id}: ${refusals.join('; ')}`);
      record(turn, 'automate', { type: 'automation-skipped', data: { covers: [id], reason: refusals.join('; ') } });
    }
    if (fit.length === 0) return [];
    const name = `${state.task.key ?? state.id}-${id}`.toLowerCase().replace(/[^\p{L}\d]+/gu, '-');
    const options = {
      root,
      name,
      out: join(root, dir),
      site: state.round.environment,
      suffix: specSuffix(root),
      shared: true,
    };
    const { specs, keptAside } = exportPlaywright(fit, options);
    lines.push(...keptAside.map((path) => `kept  ${relative(root, path)}: it was changed by hand`));
    return specs.map((spec) => ({ file: relative(root, spec).replaceAll(sep, '/'), covers: [id], how: 'exported' }));
  });
  return { candidates, lines };
}
