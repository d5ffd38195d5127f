import { existingTests } from '../../automation/existing-tests.ts';
import { testedRequest } from '../../automation/prove/subjects.ts';
import { shapeOf } from '../../automation/prove/traffic.ts';
import type { Autotests } from '../../automation/runners.ts';
import { scenarioOf } from '../../session/state.ts';
import type { Turn } from '../part.ts';
import { pendingRequirements } from './pending.ts';

/** What is to be automated, the evidence for it, and where in the project's tests to look first. */
export function automationBrief({ session: { root, state } }: Turn, { dir, runner }: Autotests): string {
  const pending = pendingRequirements(state);
  const tested = pending.flatMap(({ runs }) =>
    runs.flatMap(({ results }) => results.flatMap((result) => testedRequest(result) ?? [])),
  );
  const words = [
    state.task.key ?? [],
    ...tested.map(({ method, path }) => shapeOf({ method, url: path }).split('/').slice(1)),
  ].flat();
  const { related, conventions } = existingTests(
    root,
    dir,
    [...new Set(words)].filter((word) => word.length > 3),
  );
  const evidence = pending.map(({ id, verdict, runs }) => {
    const files = runs.flatMap(({ scenario }) => scenarioOf(state, scenario)?.file ?? []);
    return `- ${id} (${verdict === 'fail' ? 'fails now, so its test must be red' : verdict})${files.length ? `: ${files.join(', ')}` : ''}`;
  });
  return [
    '## To automate',
    ...evidence,
    `Tests live in ${dir}${runner ? `, and run with ${runner}` : ''}.`,
    related.length > 0 && `Look for existing cover in: ${related.join(', ')}.`,
    conventions.length > 0 && `Conventions: ${conventions.join(', ')}.`,
    runner === 'playwright' &&
      (state.scenarios.length > 0
        ? '`qa automate` alone exports the scenarios as specs, and proves them.'
        : 'Scenarios that you send with `qa do -` can be exported by `qa automate` alone.'),
    'A test reads the address of the application from BASE_URL, makes its own data, and reads each write back.',
    '`qa automate --test FILE --covers ID… [--how existing|extended|new]` runs it, then breaks the requests under test to see it fail. ' +
      "FILE may end in a selector such as `::test_name`. Run the test of a failing requirement apart from the others. Where the test uses another request than a scenario did, or there is no scenario, name it: `--on 'POST /api/things/*'`.",
    'What cannot be automated goes to `qa submit -` as `not-automated: { ID: reason }`.',
  ]
    .filter(Boolean)
    .join('\n');
}
