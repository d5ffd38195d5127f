import { statSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import * as z from 'zod';
import { exportPlaywright } from '../../automation/export/playwright.ts';
import { refusalsOf } from '../../automation/export/refusals.ts';
import type { Refusal } from '../../automation/export/spec-parts.ts';
import { specSuffix } from '../../automation/spec-suffix.ts';
import { loadProject } from '../../profile/load.ts';
import type { Project } from '../../profile/project.ts';
import { stepsOf } from '../../scenario/kinds.ts';
import { loadScenarios } from '../../scenario/load.ts';
import type { Scenario } from '../../scenario/scenario.ts';
import { EXIT, QaError } from '../../support/errors.ts';
import { plural } from '../../support/text.ts';
import { command } from '../command.ts';

/** A spec must not run a program that a replay would not. */
function refusalsIn(scenario: Scenario, { root, profile }: Project): Refusal[] {
  const denied = profile.commands === 'allow' ? [] : stepsOf(scenario).filter(({ kind }) => kind === 'run');
  const reason = 'run: it needs commands: allow in .qa/profile.yaml';
  return [...refusalsOf(scenario, root), ...denied.map(({ source }) => ({ source, reason }))];
}

export default command({
  name: 'export',
  description: 'Write scenarios as Playwright Test specs',
  help: `Each scenario file gives one spec that reads BASE_URL. A scenario with a step that has no faithful export is left out and named, and the exit code is 2.

  qa export playwright coupons.qa.yaml --out tests/e2e`,
  effect: 'local',
  input: z.object({
    runner: z.enum(['playwright']).describe('The test runner: playwright'),
    files: z.array(z.string()).min(1).describe('Scenario files, or folders of them'),
    out: z.string().min(1).describe('The folder for the specs'),
    shared: z.boolean().optional().describe('Put the helpers in one module beside the specs, not at the end of each'),
  }),
  positionals: ['runner', 'files'],
  async run({ files, out, shared }, context) {
    const { cwd, masker } = context;
    const project = loadProject(context);
    const { root, profile, definitions } = project;
    const scenarios = loadScenarios(files, { cwd, root, definitions });
    if (statSync(resolve(cwd, out), { throwIfNoEntry: false })?.isFile()) {
      throw new QaError('bad-call', `qa export: ${out} is a file.`, 'Give --out a folder.');
    }
    const judged = scenarios.map((scenario) => ({ scenario, refusals: refusalsIn(scenario, project) }));
    const fit = judged.filter(({ refusals }) => refusals.length === 0).map(({ scenario }) => scenario);
    const environments = profile.environments === 'none' ? [] : Object.values(profile.environments);
    const written = exportPlaywright(fit, {
      root,
      shared,
      out: resolve(cwd, out),
      suffix: specSuffix(root),
      site: { origins: [...new Set(environments.flatMap(({ origins }) => origins ?? []))] },
      refused: scenarios.filter((scenario) => !fit.includes(scenario)),
    });
    const [specs = [], support = [], keptAside = []] = [written.specs, written.support, written.keptAside].map(
      (paths) => paths.map((path) => relative(cwd, path)),
    );
    const refused = judged.flatMap(({ scenario: { id }, refusals }) =>
      refusals.map(({ source: { file, line }, reason }) => ({ id, file, line, reason: masker.text(reason) })),
    );
    const lines = [
      ...[...specs, ...support].map((path) => `wrote  ${path}`),
      ...keptAside.map((path) => `kept   ${path}: it was changed by hand`),
      ...refused.map(({ id, file, line, reason }) => `refused  ${id}  ${file}:${line}  ${reason}`),
      `Exported ${fit.length} of ${plural(scenarios.length, 'scenario')}.`,
      ...(refused.length > 0
        ? ['Move each refused step to a scenario of its own, and run that with `qa replay`.']
        : []),
    ];
    const exit = refused.length > 0 ? EXIT.refused : EXIT.done;
    return { exit, text: lines.join('\n'), json: { specs, support, keptAside, refused } };
  },
});
