import type { Quirk } from '../model/quirk.ts';
import type { Observation, StepReport } from '../model/results.ts';
import { parseRequest, requestMatches } from '../scenario/request.ts';
import type { Step } from '../scenario/step.ts';

type Of<Kind> = Extract<Quirk, { kind: Kind }>;

const ofKind = <Kind extends Quirk['kind']>(kind: Kind, quirks: Quirk[] = []): Of<Kind>[] =>
  quirks.filter((quirk): quirk is Of<Kind> => quirk.kind === kind);

export const timingFor = (step: Step, quirks?: Quirk[]): Of<'timing'> | undefined =>
  'within' in step && step.within
    ? undefined
    : ofKind('timing', quirks).find(({ on }) => step.source.text.includes(on));

export const retryFor = (request: { method: string; path: string }, quirks?: Quirk[]): Of<'retry'> | undefined =>
  ofKind('retry', quirks).find(({ on }) => requestMatches(parseRequest(on), request));

/** Their values may hold `{{secret.NAME}}`. */
export const quirkHeaders = (quirks?: Quirk[]): Record<string, string> =>
  Object.assign({}, ...ofKind('auth', quirks).map((quirk) => quirk.headers));

const MAY_BE_NOISE = new Set<Observation['kind']>(['console-error', 'page-exception', 'request-failed']);

export const withoutNoise = (observations: Observation[], quirks?: Quirk[]): Observation[] =>
  observations.filter(
    ({ kind, text }) => !MAY_BE_NOISE.has(kind) || !ofKind('noise', quirks).some((noise) => text.includes(noise.text)),
  );

/** Says that a step needed a quirk. */
export function noteQuirk(report: StepReport, quirk: Quirk, what: string): void {
  report.labels = [...new Set([...(report.labels ?? []), 'quirk' as const])];
  report.observations.push({ kind: 'quirk', text: `${what} (${quirk.why})` });
}
