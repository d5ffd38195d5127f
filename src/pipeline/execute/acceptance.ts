import type { Outcome, ScenarioResult, StepResult } from '../../model/results.ts';
import type { Scenario } from '../../scenario/scenario.ts';
import { cutNumber } from './cut-number.ts';

const writesOf = ({ requests }: StepResult): StepResult['requests'] =>
  requests.filter(({ write, stubbed }) => write && !stubbed);

const pathsRead = (steps: StepResult[], statuses: number[]): string[] =>
  steps
    .filter(({ kind }) => kind === 'api')
    .flatMap(({ requests }) => requests)
    .flatMap(({ method, path, status = 0 }) => (method === 'GET' && statuses.includes(status) ? [path] : []));

/** The last write of the steps, if nothing but a status or a passing notice was checked after it. */
function unreadWrite({ steps }: ScenarioResult): string | undefined {
  const own = steps.filter(({ phase }) => phase === 'steps');
  const last = own.findLast((step) => writesOf(step).length > 0);
  if (!last) return undefined;
  const writes = writesOf(last);
  // A success reply does not show what was stored. The message of a refusal is its content.
  const refused = writes.every(({ status }) => status !== undefined && status >= 400);
  const later = own.slice(own.indexOf(last) + (refused ? 0 : 1));
  if (later.some(({ checks }) => checks.some(({ reads }) => reads === 'content'))) return undefined;
  // A 404 alone may come from a wrong address. It shows a removal where that address answered before.
  const wasThere = pathsRead(steps.slice(0, steps.indexOf(last)), [200]);
  if (pathsRead(later, [404, 410]).some((path) => wasThere.includes(path))) return undefined;
  return `step ${last.number} (${writes.at(-1)?.method} ${writes.at(-1)?.path})`;
}

const isUnjudged = ({ outcome, claim }: StepResult): boolean => outcome === 'inconclusive' && claim !== undefined;

/** What was seen on another build proves nothing, and no later judgment of its pictures may make it a pass. */
function onNewBuild(result: ScenarioResult, build: string): ScenarioResult {
  const mayPass = result.outcome === 'pass' || (result.outcome === 'inconclusive' && result.steps.some(isUnjudged));
  if (!mayPass) return result;
  return {
    ...result,
    outcome: 'inconclusive',
    reason: `the build changed during the round, to ${build}; \`qa start\` opens the next one`,
    steps: result.steps.map((step) => (isUnjudged(step) ? { ...step, claim: undefined } : step)),
  };
}

/** A result after the acceptance rules: a pass that proves too little is inconclusive. */
export function accepted(result: ScenarioResult, scenario: Scenario, newBuild?: string): ScenarioResult {
  if (newBuild) return onNewBuild(result, newBuild);
  if (result.outcome !== 'pass') return result;
  const write = scenario.noReadback || scenario.covers.length === 0 ? undefined : unreadWrite(result);
  const reason =
    write &&
    `nothing reads back the write of ${write}: add a check of content after it (for a removal: a GET before it, and its 404 after), \`unchanged\`, or \`no-readback: REASON\``;
  const cut = scenario.covers.length > 0 && cutNumber(result);
  const doubt = reason || (cut && `${cut}: check the whole number, with \`{ equals }\` or \`{ matches }\``);
  return doubt ? { ...result, outcome: 'inconclusive', reason: doubt } : result;
}

const WORST_FIRST: Outcome[] = ['fail', 'blocked', 'inconclusive', 'pass'];

/** The outcome of a scenario is that of its worst row. */
export function worstOf(results: ScenarioResult[]): { outcome: Outcome; reason: string } {
  const [worst] = results.toSorted(
    (one, other) => WORST_FIRST.indexOf(one.outcome) - WORST_FIRST.indexOf(other.outcome),
  );
  return { outcome: worst?.outcome ?? 'blocked', reason: worst?.reason ?? 'it did not run' };
}
