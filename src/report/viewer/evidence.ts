import type { ScenarioResult } from '../../model/results.ts';
import type { Session } from '../../session/session.ts';
import { parseJson } from '../../support/json.ts';
import { readEvidence, readPicture, sha256Of } from '../pictures.ts';
import { withoutLocalPaths } from '../portable.ts';
import type { Page } from './parts.ts';

/** Pictures are taken in the order of the page, so those of findings and of the last round come first. */
const PICTURE_BUDGET = 30 * 2 ** 20;

/** Reads what the journal only points to. Whatever fails its hash is treated as absent. */
export function evidenceReader(session: Session, folder: string): Pick<Page, 'image' | 'resultsOf'> {
  let spent = 0;
  return {
    image(picture) {
      const bytes = spent < PICTURE_BUDGET ? readPicture(session, folder, picture) : undefined;
      spent += bytes?.length ?? 0;
      return bytes && `data:image/png;base64,${bytes.toString('base64')}`;
    },
    resultsOf({ results, evidence }) {
      const bytes = evidence && readEvidence(session, evidence.file);
      if (!bytes || sha256Of(bytes) !== evidence?.sha256) return results;
      const whole = parseJson(withoutLocalPaths(bytes.toString(), session.root)) as unknown as {
        results: ScenarioResult[];
      };
      return results.map((result, row) => ({
        ...result,
        steps: result.steps.map((step, at) => ({
          ...step,
          requests: whole.results[row]?.steps[at]?.requests ?? step.requests,
        })),
      }));
    },
  };
}
