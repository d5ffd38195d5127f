import type { StepReport, StepResult } from '../../model/results.ts';
import { needsPage } from '../../scenario/kinds.ts';
import type { Scenario } from '../../scenario/scenario.ts';
import { blocked, decisive } from '../report.ts';
import type { Login } from '../seat.ts';
import type { Stage } from '../stage.ts';
import { visit } from '../steps/control.ts';

/** A step of a login that did not pass, as the report of the step that needed that login. */
export function loginReport(problem: string, step: StepResult): StepReport {
  const { file, line, text } = step.source;
  const detail = [`${file}:${line}  ${text}`, step.detail].filter(Boolean).join('\n');
  return { ...blocked(`${problem}: ${step.reason}`, step.blockedBy ?? 'identity'), detail, requests: step.requests };
}

/** Runs an actor's `whoami` with this login. Gives the step that did not pass, if there is one. */
export async function wrongIdentity(name: string, login: Login, stage: Stage): Promise<StepResult | undefined> {
  const whoami = stage.setup.actors[name]?.whoami;
  if (!whoami) return undefined;
  const results = await stage.aside({ as: name, settings: {}, visible: false }, (side) => {
    side.sit(name, login);
    return side.run(needsPage(whoami) ? [visit(login.page ?? '/', whoami), whoami] : [whoami], 'login');
  });
  return decisive(results);
}

const LEAVING = /\b(log|sign)[ _-]?(out|off)\b/i;

/** Whether a scenario logs out on purpose, and so ends a login that others share. */
export const logsOut = (scenario: Scenario): boolean =>
  [...scenario.given, ...scenario.steps].some(
    (step) =>
      (step.kind === 'click' || step.kind === 'open' || step.kind === 'api') &&
      (LEAVING.test(step.subject) || ('sends' in step && LEAVING.test(step.sends ?? ''))),
  );
