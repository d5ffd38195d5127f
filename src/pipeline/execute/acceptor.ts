import type { ScenarioResult } from '../../model/results.ts';
import type { Scenario } from '../../scenario/scenario.ts';
import { probeBuild } from '../open/build.ts';
import type { Turn } from '../part.ts';
import { accepted } from './acceptance.ts';
import { beyond, fallbackPage } from './fallback-page.ts';
import { environmentOfRound } from './run-options.ts';

/** The build that answers now, if it is not the round's. */
async function changedBuild(turn: Turn): Promise<string | undefined> {
  const { probe } = turn.session.state.round.build;
  const now = probe && (await probeBuild(environmentOfRound(turn), turn.caller));
  return now && now !== probe ? now : undefined;
}

/** Asks the application what the acceptance rules need to know, and gives the function that applies them all. */
export async function acceptorFor(
  turn: Turn,
  results: ScenarioResult[],
): Promise<(result: ScenarioResult, scenario: Scenario) => ScenarioResult> {
  const newBuild = await changedBuild(turn);
  const fallback = await fallbackPage(turn, results);
  return (result, scenario) => accepted(beyond(fallback, result), scenario, newBuild);
}
