import * as z from 'zod';
import type { ScenarioResult, StepResult } from '../../model/results.ts';
import type { Judgment } from '../../runner/options.ts';
import type { NewEvent, Run } from '../../session/events.ts';
import { runOf, scenarioOf } from '../../session/state.ts';
import { accepted, worstOf } from '../execute/acceptance.ts';
import { type Gap, type Part, submitKey } from '../part.ts';
import { record } from '../record.ts';
import { listOf, words } from './fields.ts';

const claimsOf = (run: Run): { text: string; sha256: string }[] =>
  run.results
    .flatMap(({ steps }) => steps)
    .flatMap(({ claim, outcome }) => (claim && outcome === 'inconclusive' ? [claim] : []));

export const awaitsJudgment = (run: Run): boolean => run.outcome === 'inconclusive' && claimsOf(run).length > 0;

/** The result as it stands once a picture has been judged. A new run would only show a new picture. */
function judged(result: ScenarioResult, judgment: Judgment): ScenarioResult {
  const { claim, sha256, holds, reason } = judgment;
  const isIt = (step: StepResult): boolean =>
    step.outcome === 'inconclusive' && step.claim?.sha256 === sha256 && step.claim.text === claim;
  if (result.outcome !== 'inconclusive' || !result.steps.some(isIt)) return result;
  const check = { what: 'judgment', expected: claim, actual: reason, held: holds, reads: 'content' } as const;
  const answer = {
    outcome: holds ? 'pass' : 'fail',
    reason: holds ? '' : reason,
    checks: [check],
    labels: ['model-judged'],
  } satisfies Partial<StepResult>;
  const steps = result.steps.map((step): StepResult => (isIt(step) ? { ...step, ...answer } : step));
  const own = steps.filter(({ phase }) => phase !== 'cleanup');
  const left = own.find(({ outcome }) => outcome === 'fail') ?? own.find(({ outcome }) => outcome !== 'pass');
  return {
    ...result,
    steps,
    outcome: !left ? 'pass' : left.outcome === 'fail' ? 'fail' : 'inconclusive',
    reason: left ? `step ${left.number}: ${left.reason || 'not reached; send the scenario again'}` : '',
    labels: [...new Set([...result.labels, 'model-judged' as const])],
  };
}

const judgments = submitKey({
  schema: listOf(z.strictObject({ scenario: words, claim: words.optional(), holds: z.boolean(), reason: words })),
  roles: ['qa-manual'],
  transition: 'account',
  take(answers, turn, refuse) {
    for (const { scenario: id, claim: text, holds, reason } of answers) {
      const { state } = turn.session;
      const [run, recorded] = [runOf(state.round, id), scenarioOf(state, id)];
      const claim = run && claimsOf(run).find((one) => !text || one.text === text);
      if (!run || !claim || !recorded) {
        refuse(`${id} has no such claim that waits for a judgment`);
        continue;
      }
      const judgment = { claim: claim.text, sha256: claim.sha256, holds, reason };
      const results = run.results.map((result) => accepted(judged(result, judgment), recorded.scenario));
      const worst = worstOf(results);
      const attempts = { failed: worst.outcome === 'fail' ? 1 : 0, of: 1 };
      const ran: NewEvent = { type: 'scenario-ran', data: { ...run, ...worst, results, attempts } };
      record(turn, 'account', { type: 'judged', data: { ...judgment, scenario: id } }, ran);
    }
    return [];
  },
});

/** What only an eye can settle. */
export const judgmentsPart: Part = {
  submit: { judgments },
  gaps: ({ session: { state } }) =>
    state.round.runs.filter(awaitsJudgment).flatMap((run) =>
      claimsOf(run).map(
        ({ text }): Gap => ({
          stage: 'run',
          role: 'qa-manual',
          requirement: scenarioOf(state, run.scenario)?.scenario.covers[0],
          text: `Look at the picture of ${run.scenario}, and judge: ${text}`,
          template: {
            judgments: [{ scenario: run.scenario, claim: text, holds: '<true or false…>', reason: '<what you see…>' }],
          },
        }),
      ),
    ),
};
