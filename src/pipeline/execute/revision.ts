import type { Scenario } from '../../scenario/scenario.ts';
import type { Step } from '../../scenario/step.ts';
import { stepLine } from '../../scenario/write.ts';
import type { Revision } from '../../session/events.ts';
import { type RecordedScenario, runOf, type SessionState } from '../../session/state.ts';
import { stringifyJson } from '../../support/json.ts';
import { canonical } from './canonical.ts';
import { statedValues } from './stated-values.ts';

/** What a scenario does and checks, without the words about it. */
function meaning(scenario: Scenario, loose: boolean): string {
  const { source, effect, priority, why, noReadback, serial, timeout, covers, ...acted } = scenario;
  const timing = loose ? {} : { timeout, serial: Boolean(serial) };
  return stringifyJson(canonical({ ...acted, covers: covers.toSorted(), ...timing }, loose));
}

/** A scenario as lines that can be compared. */
function linesOf(scenario: Scenario): string[] {
  const { source, id, why, actors, fixtures, given, steps, cleanup, ...keys } = scenario;
  const listed = (prefix: string, list: Step[] = []): string[] => list.map((step) => prefix + stepLine(step));
  return [
    ...Object.entries(keys).flatMap(([key, value]) => (value === undefined ? [] : `${key}: ${stringifyJson(value)}`)),
    ...Object.entries(actors).flatMap(([name, { login, whoami, ...access }]) => [
      `actor ${name}: ${stringifyJson(access)}`,
      ...listed(`login of ${name}: `, [...(login ?? []), ...(whoami ? [whoami] : [])]),
    ]),
    ...fixtures.flatMap(({ name, setup, teardown }) => listed(`fixture ${name}: `, [...setup, ...teardown])),
    ...listed('given: ', given),
    ...listed('', steps),
    ...listed('cleanup: ', cleanup),
  ];
}

/** The lines of `one` that are left when each line of `other` has cancelled its first twin. */
function without(one: string[], other: string[]): string[] {
  const rest = [...one];
  for (const line of other) if (rest.includes(line)) rest.splice(rest.indexOf(line), 1);
  return rest;
}

function difference(recorded: Scenario, proposed: Scenario): Pick<Revision, 'old' | 'new'> {
  const [before, after] = [linesOf(recorded), linesOf(proposed)];
  const [old, added] = [without(before, after), without(after, before)];
  if (old.length + added.length > 0) return { old, new: added };
  return { old: before.filter((line, at) => line !== after[at]), new: after.filter((line, at) => line !== before[at]) };
}

/** Whether it only records that a feature was absent in an earlier round. Any scenario may then take its place. */
export const isPlaceholder = ({ round }: SessionState, recorded: RecordedScenario): boolean =>
  recorded.round < round.number && recorded.scenario.steps.some(({ kind }) => kind === 'missing');

/** What offering `proposed` under a recorded id amounts to. Nothing when it is the recorded scenario itself. */
export function revisionOf(state: SessionState, recorded: RecordedScenario, proposed: Scenario): Revision | undefined {
  const { scenario } = recorded;
  const acts = meaning(scenario, false) !== meaning(proposed, false);
  const words = (['effect', 'priority', 'noReadback'] as const).some((key) => scenario[key] !== proposed[key]);
  if (!acts && !words) return undefined;
  const kind = meaning(scenario, true) === meaning(proposed, true) ? 'repair' : 'change';
  const keepsCover = scenario.covers.every((id) => proposed.covers.includes(id));
  // A repair is free for a target that is gone. One that turns this very build's failure green changes the test.
  const wasRed = kind === 'repair' ? runOf(state.round, scenario.id)?.outcome === 'fail' : recorded.redIn !== undefined;
  const red = acts && wasRed && !(keepsCover && isPlaceholder(state, recorded));
  const revision = { scenario: scenario.id, kind, red, proposed, ...difference(scenario, proposed) } as const;
  if (!red) return { ...revision, taken: true };
  // A reason that came with the recorded version in an earlier round was given for another change.
  const revisedNow = state.round.revisions.some((one) => one.taken && one.red && one.scenario === scenario.id);
  const why = proposed.why?.trim() && (revisedNow || proposed.why !== scenario.why) ? proposed.why : undefined;
  const quotes = state.requirements.filter(({ id }) => scenario.covers.includes(id)).map(({ quote }) => quote);
  const stated = kind === 'change' ? statedValues(scenario, proposed, quotes) : [];
  if (stated.length > 0) return { ...revision, why, taken: false, needs: 'person', stated };
  return why ? { ...revision, why, taken: true } : { ...revision, taken: false, needs: 'why' };
}
