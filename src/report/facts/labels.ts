import type { Run } from '../../session/events.ts';
import { type SessionState, scenarioOf } from '../../session/state.ts';
import type { Captions } from '../captions.ts';
import { unique } from './wording.ts';

/** All that makes a run weaker evidence than its outcome suggests. */
export function labelsOf(state: SessionState, run: Run, c: Captions): string[] {
  const recorded = scenarioOf(state, run.scenario);
  const steps = run.results.flatMap((result) => result.steps);
  const judgments = steps.flatMap(({ claim }) =>
    state.judgments.filter((judged) => judged.claim === claim?.text && judged.sha256 === claim.sha256),
  );
  const quirks = steps.flatMap(({ observations }) => observations.filter(({ kind }) => kind === 'quirk'));
  const labels = run.results
    .flatMap((result) => result.labels)
    .flatMap((label) => {
      if (label === 'model-judged' && judgments.length) return [];
      if (label === 'quirk' && quirks.length) return quirks.map(({ text }) => `${c('label.quirk')}: ${text}`);
      return c(`label.${label}`);
    });
  const { failed, of } = run.attempts;
  return unique([
    ...labels,
    ...judgments.map(({ claim, reason }) => c('label.judgment', { claim, reason })),
    ...(failed > 0 && failed < of ? [c('label.flaky', { failed, of })] : []),
    ...(recorded?.once ? [c('label.once', { text: recorded.once })] : []),
    ...(recorded?.scenario.noReadback ? [c('label.no-readback', { text: recorded.scenario.noReadback })] : []),
  ]);
}
