import type { StepResult } from '../../model/results.ts';
import type { Run } from '../../session/events.ts';
import { scenarioOf } from '../../session/state.ts';
import { clip } from '../../support/text.ts';
import type { Captions } from '../captions.ts';
import { labelsOf } from '../facts/labels.ts';
import { caveatsOf } from '../facts/round.ts';
import { checkLines, liveSteps, requestLine, rowValues, stepName } from '../facts/step.ts';
import { some, unique } from '../facts/wording.ts';
import { blocks, bullets, code, fence, field, joined, section, table, text } from '../markdown.ts';
import { captioned } from './finding.ts';
import { pictureOf, type View } from './view.ts';

function stepTable(steps: StepResult[], c: Captions): string {
  const rows = steps.map((step) => {
    const seen = unique([
      ...step.requests.map((request) => requestLine(request, c)),
      ...checkLines(step, c),
      ...step.observations.map((observation) => clip(observation.text, 300)),
    ]);
    const outcome = joined(': ', c(`verdict.${step.outcome}`), step.reason);
    return [text(stepName(step, c)), code(clip(step.source.text, 500)), text(outcome), some(seen.map(code), c)];
  });
  const stopped = steps.find(({ outcome }) => outcome !== 'pass');
  return blocks(
    table(['#', c('step'), c('status'), c('finding.seen')].map(text), rows),
    captioned(c('finding.seen'), stopped?.detail && fence(stopped.detail)),
    captioned(c('finding.logs'), !!stopped?.logs?.length && fence(stopped.logs.join('\n'))),
  );
}

function runSection(run: Run, view: View): string {
  const { state, c } = view;
  const scenario = scenarioOf(state, run.scenario)?.scenario;
  const findings = state.findings.filter(({ scenarios }) => run.outcome === 'fail' && scenarios.includes(run.scenario));
  const rows = run.results.map(({ row, outcome, steps }) =>
    blocks(row && `### ${code(rowValues(row))}: ${text(c(`verdict.${outcome}`))}`, stepTable(steps, c)),
  );
  return blocks(
    `## ${text(`${run.scenario}: ${c(`verdict.${run.outcome}`)}`)}`,
    bullets([
      field(c('plan.effect'), scenario?.effect && text(scenario.effect)),
      field(c('requirements'), text(scenario?.covers.join(', ') ?? '')),
      field(c('reason'), text(run.reason)),
      field(c('findings'), text(findings.map(({ id }) => id).join(', '))),
      ...labelsOf(state, run, c).map(text),
    ]),
    ...rows,
    ...findings.map((finding) => pictureOf(finding, view)),
  );
}

/** Every step of a round, with its requests and checks. */
export function resultBody(view: View): string {
  const { state, c } = view;
  const { preflight, runs, discoveries } = state.round;
  const status = preflight && text(c(`preflight.${preflight.status}`));
  return blocks(
    field(c('result.preflight'), status),
    bullets(caveatsOf(state.round, c).map(text)),
    ...runs.map((run) => runSection(run, view)),
    section(2, text(c('result.explored')), stepTable(liveSteps(state.round), c)),
    section(2, text(c('result.discoveries')), bullets(discoveries.map((discovery) => text(discovery.text)))),
  );
}
