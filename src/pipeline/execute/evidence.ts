import { createHash, randomBytes } from 'node:crypto';
import { join } from 'node:path';
import type { Picture, RequestRecord, ScenarioResult, StepResult } from '../../model/results.ts';
import type { Run } from '../../session/events.ts';
import type { Session } from '../../session/session.ts';
import { writeWhole } from '../../support/files.ts';
import { stringifyJson } from '../../support/json.ts';
import { clip } from '../../support/text.ts';

/** A folder inside the session's evidence that no other batch uses. */
export const newBatch = (session: Session): string =>
  `round-${session.state.round.number}/${randomBytes(4).toString('hex')}`;

const placed = (pictures: Picture[], batch: string): Picture[] =>
  pictures.map((one) => ({ ...one, file: `${batch}/${one.file}` }));

/** A step as the journal keeps it: no headers, and bodies only where it did not pass. On the way to a failure, what was sent stays too. */
export function slimStep(step: StepResult, batch: string, leadsToFailure = false): StepResult {
  const stopped = step.outcome !== 'pass';
  const body = (text: string | undefined, kept: boolean): string | undefined =>
    text && kept ? clip(text, 1000) : undefined;
  const slim = ({ requestHeaders, replyHeaders, ...request }: RequestRecord): RequestRecord => ({
    ...request,
    requestBody: body(request.requestBody, stopped || (leadsToFailure && step.kind === 'api')),
    replyBody: body(request.replyBody, stopped),
  });
  return { ...step, requests: step.requests.map(slim), pictures: step.pictures && placed(step.pictures, batch) };
}

/** Stores results whole in the evidence folder, and gives what the journal keeps of them. */
export function stored(session: Session, batch: string, results: ScenarioResult[]): Pick<Run, 'results' | 'evidence'> {
  const text = stringifyJson({ results }, 1);
  const sha256 = createHash('sha256').update(text).digest('hex');
  const file = `${batch}/${sha256.slice(0, 12)}.json`;
  writeWhole(join(session.evidence, file), text);
  const slim = results.map((result) => ({
    ...result,
    steps: result.steps.map((step) => slimStep(step, batch, result.outcome === 'fail')),
    pictures: placed(result.pictures, batch),
  }));
  return { results: slim, evidence: { file, sha256 } };
}
