import type { Scenario } from '../../scenario/scenario.ts';
import { QaError } from '../../support/errors.ts';

/** Refuses a scenario that names a requirement which the task does not have: its result would count for nothing. */
export function checkCovers(scenarios: Scenario[], ids: string[]): void {
  for (const { id, covers, source } of scenarios) {
    const unknown = covers.find((one) => !ids.includes(one));
    if (unknown === undefined) continue;
    throw new QaError(
      'unknown-requirement',
      `${source.file}:${source.line}  ${id} covers ${unknown}, which is no requirement of this task.`,
      `Use ${ids.join(', ')}; or add it under \`requirements\` in \`qa submit -\`, with its quote.`,
    );
  }
}
