import { checkCovers } from '../../pipeline/execute/covers.ts';
import { offer } from '../../pipeline/execute/offer.ts';
import { permit } from '../../pipeline/permit.ts';
import { exitOf, printResults } from '../../runner/print/results.ts';
import type { Scenario } from '../../scenario/scenario.ts';
import { runOf, scenarioOf } from '../../session/state.ts';
import { EXIT, QaError } from '../../support/errors.ts';
import { localFolder } from '../../support/local.ts';
import type { Reply } from '../command.ts';
import { type Bench, closingLines, reviveApplication } from './bench.ts';

/** Refuses scenarios that could not count now, before anything is recorded. */
export function admit(
  { turn }: Bench,
  scenarios: Scenario[],
  { baseUrl, reason }: { baseUrl?: string; reason?: string },
): void {
  const counting = scenarios.some(
    ({ id, covers }) => covers.length > 0 || (turn && scenarioOf(turn.session.state, id)),
  );
  if (turn) {
    permit(turn, counting ? 'execute' : 'explore', reason);
    checkCovers(
      scenarios,
      turn.session.state.requirements.map(({ id }) => id),
    );
  } else if (counting && !baseUrl) {
    const next = 'Open one with `qa start TASK`. To try them outside a round, give `--base-url` or leave `covers` out.';
    throw new QaError('no-round', 'These scenarios cover requirements, but no round is open.', next);
  }
}

/** Runs whole scenarios, each in a fresh context. In a round, those with `covers` count. */
export async function takeScenarios(bench: Bench, scenarios: Scenario[]): Promise<Reply> {
  const { turn, live, project } = bench;
  if (!turn) {
    localFolder(project.root);
    const results = await live.scenarios(scenarios);
    return {
      exit: exitOf(results),
      text: `${printResults(results)}\nScratch work: nothing was recorded.`,
      json: { results },
    };
  }
  await reviveApplication(bench);
  const { ran, refused, lines } = await offer(turn, scenarios, 'agent');
  const { round, findings } = turn.session.state;
  const counted = ran.map(({ run }) => runOf(round, run.scenario) ?? run);
  return {
    exit: refused.length > 0 ? EXIT.refused : exitOf(counted),
    text: [...lines, ...closingLines(bench, true)].join('\n'),
    json: {
      results: ran.flatMap(({ run }) => run.results),
      refused: refused.map(({ scenario, needs, stated }) => ({ scenario, needs, stated })),
      findings: findings.map(({ id, requirement, priority, status }) => ({ id, requirement, priority, status })),
    },
  };
}
