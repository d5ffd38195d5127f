import type { Scenario } from '../../scenario/scenario.ts';
import { browsingActors } from './cast.ts';
import { type Refusal, SpecParts } from './spec-parts.ts';
import { testCode } from './test-code.ts';

/** What keeps a scenario from being exported. With `root`, a file to send that is not there counts too. */
export function refusalsOf(scenario: Scenario, root?: string): Refusal[] {
  const parts = new SpecParts(root);
  testCode(scenario, parts, new Set(browsingActors(scenario)));
  return [
    ...new Map(parts.refusals.map((one) => [`${one.source.file}:${one.source.line} ${one.reason}`, one])).values(),
  ];
}
