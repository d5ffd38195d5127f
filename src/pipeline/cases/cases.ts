import { isAction } from '../../scenario/kinds.ts';
import type { Scenario } from '../../scenario/scenario.ts';
import type { Step } from '../../scenario/step.ts';
import { stepLine } from '../../scenario/write.ts';
import type { Case, CaseGap } from '../../session/service-events.ts';
import { eventsOf, requirementsOf, type SessionState } from '../../session/state.ts';
import { stringifyJson } from '../../support/json.ts';

/** The analyst's cases that still stand: those of a requirement that counts, written since its quote last changed. */
export function writtenCases(state: SessionState): { cases: Case[]; impossible: CaseGap[] } {
  const cases = new Map<string, Case>();
  const impossible = new Map<string, CaseGap>();
  for (const { data, round } of eventsOf(state, 'cases-written')) {
    const number = state.rounds.find(({ key }) => key === round)?.number ?? 0;
    const stands = (id: string): boolean =>
      requirementsOf(state).some((one) => one.id === id && (one.changed?.round ?? 0) <= number);
    for (const one of data.cases) if (one.covers.every(stands)) cases.set(one.id, one);
    for (const one of data.impossible) if (stands(one.requirement)) impossible.set(one.requirement, one);
  }
  for (const id of [...cases.values()].flatMap(({ covers }) => covers)) impossible.delete(id);
  return { cases: [...cases.values()], impossible: [...impossible.values()] };
}

/** Each action or request opens a step of the case, and the checks after it are what is expected. */
function stepsOf(steps: Step[]): Case['steps'] {
  const written: { action: string; checks: string[] }[] = [];
  for (const step of steps) {
    const last = written.at(-1);
    if (last && !isAction(step) && step.kind !== 'api' && step.kind !== 'run') last.checks.push(stepLine(step));
    else written.push({ action: stepLine(step), checks: [] });
  }
  return written.map(({ action, checks }) => ({ action, expected: checks.join('; ') }));
}

/** A scenario read as a case. Nobody types it: the source of its expectation is the requirement that it covers. */
export function caseOfScenario(state: SessionState, scenario: Scenario): Case {
  const quotes = state.requirements.filter(({ id }) => scenario.covers.includes(id)).map(({ quote }) => quote);
  const settings = { as: scenario.as, ...scenario.vars, ...scenario.matrix };
  return {
    id: scenario.id,
    covers: scenario.covers,
    title: scenario.effect ?? scenario.id,
    source: quotes.join(' '),
    given: [
      ...Object.entries(settings).flatMap(([name, value]) =>
        value === undefined ? [] : `${name}: ${stringifyJson(value)}`,
      ),
      ...[...scenario.fixtures.flatMap(({ setup }) => setup), ...scenario.given].map(stepLine),
    ],
    steps: stepsOf(scenario.steps),
  };
}
