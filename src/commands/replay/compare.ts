import * as z from 'zod';
import type { ScenarioResult } from '../../model/results.ts';
import { loadProject } from '../../profile/load.ts';
import { runOptionsFor } from '../../runner/configure.ts';
import { type Difference, differencesOf } from '../../runner/differences.ts';
import { rowName } from '../../runner/print/name.ts';
import { runScenarios } from '../../runner/run.ts';
import { loadScenarios } from '../../scenario/load.ts';
import { EXIT, QaError } from '../../support/errors.ts';
import { clip, plural } from '../../support/text.ts';
import { command } from '../command.ts';
import { siteFlags } from './site.ts';

const SHOWN = 12;

interface Compared {
  id: string;
  differences: Difference[];
  unstable: number;
  /** Why sameness would show nothing. */
  unsettled?: string;
}

function compared(first: ScenarioResult, second: ScenarioResult, changed: ScenarioResult): Compared {
  const runs = [first, second, changed];
  const found = differencesOf(first, second, changed);
  const stopped = runs.find(({ outcome }) => outcome === 'blocked');
  if (stopped) return { id: rowName(first), differences: [], unstable: 0, unsettled: stopped.reason };
  const unsettled = found.differences.length ? undefined : runs.find(({ outcome }) => outcome !== 'pass')?.reason;
  return { id: rowName(first), ...found, unsettled };
}

function linesOf({ id, differences, unstable, unsettled }: Compared): string[] {
  if (unsettled) return [`NOT COMPARED ${id}: ${unsettled}`];
  if (differences.length === 0)
    return [`same ${id}${unstable ? ` (but for ${plural(unstable, 'value')} that each run changes)` : ''}`];
  return [
    `DIFFERS ${id}`,
    ...differences
      .slice(0, SHOWN)
      .map(({ what, before, after }) => `  ${clip(what, 100)}: ${clip(before, 100)} → ${clip(after, 100)}`),
    ...(differences.length > SHOWN ? [`  … and ${differences.length - SHOWN} more; --json has all`] : []),
  ];
}

export default command({
  name: 'compare',
  description: 'Runs scenario files on an old and a new build, and lists what their API answers differently',
  help: 'The old build runs twice, to learn which values change by themselves. Exit 1 if something differs, else 3 if a scenario did not pass, else 0.',
  effect: 'act',
  positionals: ['files'],
  input: z.object({
    files: z.array(z.string()).min(1).describe('Scenario files, or folders of them'),
    old: z.string().describe('The address of the old build'),
    ...siteFlags,
  }),
  async run(input, context) {
    const project = loadProject(context);
    const scenarios = loadScenarios(input.files, {
      cwd: context.cwd,
      root: project.root,
      definitions: project.definitions,
    });
    const whole = { workers: 1, replyLimit: Number.POSITIVE_INFINITY };
    const old = { ...runOptionsFor(project, { baseUrl: input.old }, context), ...whole };
    const current = { ...runOptionsFor(project, input, context), ...whole };
    if (new URL(old.site.url).href === new URL(current.site.url).href) {
      throw new QaError(
        'bad-call',
        `--old ${input.old} is the address of the new build too.`,
        'Give the new one as --base-url.',
      );
    }
    // The new build runs in between, so that a clock which moved before it has also moved between the old runs.
    const first = await runScenarios(scenarios, old);
    const changed = await runScenarios(scenarios, current);
    const second = await runScenarios(scenarios, old);
    const results = first.map((result, at) =>
      compared(result, second[at] as ScenarioResult, changed[at] as ScenarioResult),
    );
    const unsettled = results.some((result) => result.unsettled) ? EXIT.unsettled : EXIT.done;
    const exit = results.some(({ differences }) => differences.length) ? EXIT.failed : unsettled;
    return { exit, text: results.flatMap(linesOf).join('\n'), json: { results } };
  },
});
