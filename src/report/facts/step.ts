import type { CheckRecord, RequestRecord, ScenarioResult, StepResult } from '../../model/results.ts';
import type { Round } from '../../session/state.ts';
import { stringifyJson } from '../../support/json.ts';
import { clip } from '../../support/text.ts';
import type { Captions } from '../captions.ts';

export const requestLine = ({ method, path, status, error, stubbed }: RequestRecord, c: Captions): string =>
  `${method} ${clip(path, 300)} → ${status ?? error ?? '…'}${stubbed ? ` (${c('label.stubbed')})` : ''}`;

const checkLine = ({ what, expected, actual, held }: CheckRecord, c: Captions): string =>
  held
    ? `${what}: ${clip(actual, 300)}`
    : c('step.failed', { what, expected: clip(expected, 500), actual: clip(actual, 500) });

/** What a step's checks saw, without those that its requests or its reason tell of. */
export const checkLines = ({ checks, reason }: StepResult, c: Captions): string[] =>
  checks
    .filter(({ what, expected, actual, held }) =>
      held ? what !== 'status' : ![what, expected, actual].every((part) => reason.includes(part)),
    )
    .map((check) => checkLine(check, c));

/** The steps of a round's exploration, each under the number that the round gave it. */
export const liveSteps = ({ explored }: Round): StepResult[] =>
  explored.flatMap(({ number, steps }) => steps.map((step) => ({ ...step, number })));

/** Such as `3` or `Set-up 1`. */
export const stepName = ({ phase, number }: StepResult, c: Captions): string =>
  phase === 'steps' ? String(number) : `${c(`step.${phase}`)} ${number}`;

/** The values of a matrix row; empty where there is none. */
export const rowValues = (row: ScenarioResult['row']): string =>
  Object.entries(row ?? {})
    .map(([name, value]) => `${name} = ${stringifyJson(value)}`)
    .join(', ');
