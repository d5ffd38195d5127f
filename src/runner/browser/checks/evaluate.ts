import type { StepReport } from '../../../model/results.ts';
import { isCheck } from '../../../scenario/kinds.ts';
import { type Match, match } from '../../../scenario/matcher.ts';
import type { Step } from '../../../scenario/step.ts';
import { type Json, parseJson } from '../../../support/json.ts';
import { captured } from '../../captured.ts';
import { blocked, reportOf } from '../../report.ts';
import { ask, askOnce, unlessGone } from '../ask.ts';
import type { StepContext } from '../driver.ts';
import type { Evaluation } from '../page/evaluate.ts';
import { comeToRest } from '../quiet.ts';
import type { Scene } from '../scene.ts';
import { hold, type Probe } from './hold.ts';
import { checkOf } from './record.ts';

type Eval = Step<'eval'>;

const resultOf = ({ json }: Evaluation): Json | undefined => (json === undefined ? undefined : parseJson(json));

function compare(step: Eval, result: Evaluation): Match {
  const value = resultOf(result);
  const actual = result.json ?? 'nothing';
  const found = step.is === undefined ? undefined : match(step.is, value);
  if (result.error) return { held: false, expected: found?.expected ?? 'a value', actual: result.error };
  if (found) return found;
  if (step.save) return { held: value !== undefined && value !== null, expected: 'a value', actual };
  return { held: step.mutates || Boolean(value), expected: 'a true value', actual };
}

function reportOn(scene: Scene, step: Eval, result: Evaluation, context: StepContext): StepReport {
  if (result.changedPage && !step.mutates) {
    return {
      ...blocked('the expression changed the page'),
      detail: 'Use an action, or add mutates: true.',
      labels: ['mutated'],
    };
  }
  if (/^(Syntax|Eval)Error: (?!.*JSON)/.test(result.error ?? '')) return blocked(scene.line(result.error ?? ''));
  const check = checkOf(scene, scene.line(step.subject, 80), compare(step, result));
  if (check.held && step.save) context.save(step.save, resultOf(result) ?? null);
  const tells = context.watched && check.held && step.is === undefined && !step.save && result.json !== undefined;
  return {
    ...reportOf(isCheck(step) || !check.held ? [check] : []),
    ...(tells && { shown: captured(result.json ?? '', scene.run.masker) }),
    ...(step.mutates && { labels: ['mutated' as const] }),
  };
}

export async function evaluate(scene: Scene, step: Eval, context: StepContext): Promise<StepReport> {
  if (step.mutates) {
    await comeToRest(scene, scene.timeoutMs);
    const result = await askOnce(scene, scene.page.mainFrame(), 'evaluate', step.subject, true).catch(unlessGone);
    return reportOn(scene, step, result ?? { changedPage: true }, context);
  }
  // Nobody knows what the expression gave before the action, so it must hold once the action's work is over.
  const probe: Probe = async (still) => {
    const frame = scene.page.mainFrame();
    const left = await ask(scene, frame, 'work', still);
    const result = await ask(scene, frame, 'evaluate', step.subject, false);
    const exploring = context.watched && step.is === undefined && step.within === undefined;
    const final = result.changedPage || result.error?.startsWith('SyntaxError') || exploring;
    const held = compare(step, result).held && !result.changedPage;
    return { held, final, mustLast: true, work: { frame, left }, report: () => reportOn(scene, step, result, context) };
  };
  return hold(scene, probe, { what: step.subject, stays: step.stays });
}
