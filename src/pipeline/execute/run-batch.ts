import { join } from 'node:path';
import { passedOrFailed, type ScenarioResult } from '../../model/results.ts';
import type { Scenario } from '../../scenario/scenario.ts';
import type { Run } from '../../session/events.ts';
import type { Turn } from '../part.ts';
import { worstOf } from './acceptance.ts';
import { acceptorFor } from './acceptor.ts';
import { newBatch, stored } from './evidence.ts';
import { confirmSent, irreversibleSteps } from './irreversible.ts';
import { liveRunOf } from './live-run.ts';

export interface Ran {
  scenario: Scenario;
  run: Run;
  /** In full, for printing. */
  results: ScenarioResult[];
}

async function attempt(turn: Turn, scenarios: Scenario[], batch: string): Promise<(id: string) => ScenarioResult[]> {
  const evidence = join(turn.session.evidence, batch);
  const results =
    scenarios.length > 0 ? await liveRunOf(turn).scenarios(scenarios, { evidence, pictures: 'always' }) : [];
  confirmSent(
    turn,
    results.flatMap(({ steps }) => steps),
  );
  return (id) => results.filter((result) => result.id === id);
}

/** Runs scenarios, each in a fresh context, and those that fail once more if they count. Nothing is journaled yet. */
export async function runBatch(
  turn: Turn,
  scenarios: Scenario[],
  by: Run['by'],
  counts: (scenario: Scenario) => boolean,
): Promise<Ran[]> {
  if (scenarios.length === 0) return [];
  const batch = newBatch(turn.session);
  const first = await attempt(turn, scenarios, batch);
  const fails = (results: ScenarioResult[]): boolean => worstOf(results).outcome === 'fail';
  const repeatable = (scenario: Scenario): boolean => counts(scenario) && irreversibleSteps(scenario).length === 0;
  const second = await attempt(
    turn,
    scenarios.filter((one) => fails(first(one.id)) && repeatable(one)),
    `${batch}/again`,
  );
  const accept = await acceptorFor(
    turn,
    scenarios.flatMap(({ id }) => first(id)),
  );
  return scenarios.map((scenario) => {
    const results = first(scenario.id).map((result) => accept(result, scenario));
    const made = [first(scenario.id), second(scenario.id)].filter(
      (rows, index) => index === 0 || passedOrFailed(worstOf(rows)),
    );
    const attempts = { failed: made.filter(fails).length, of: made.length };
    const run = { scenario: scenario.id, ...worstOf(results), attempts, by, ...stored(turn.session, batch, results) };
    return { scenario, run, results };
  });
}
