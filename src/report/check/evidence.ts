import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { Session } from '../../session/session.ts';
import { eventsOf } from '../../session/state.ts';
import { plural } from '../../support/text.ts';
import { copyOf, readEvidence, screenshotsOf, sha256Of } from '../pictures.ts';
import { note, type Problem, problem } from './problem.ts';

const CHANGED = 'fails its hash: it is not what the journal recorded.';

/** The hashes that the journal has for each file of evidence. */
function recorded({ state }: Session): Map<string, string[]> {
  const runs = eventsOf(state, 'scenario-ran').map(({ data }) => data);
  const results = runs.flatMap((run) => run.results);
  const steps = [...results, ...eventsOf(state, 'explored').map(({ data }) => data)].flatMap((one) => one.steps);
  const files = [
    ...runs.flatMap((run) => run.evidence ?? []),
    ...[...results, ...steps].flatMap((one) => one.pictures ?? []),
  ];
  const hashes = new Map<string, string[]>();
  for (const { file, sha256 } of files) hashes.set(file, [...(hashes.get(file) ?? []), sha256]);
  return hashes;
}

/** Bulk evidence is not committed, so its absence is only a note. What is there must be what was recorded. */
export function checkEvidence(session: Session, folder: string): Problem[] {
  const evidence = `.qa/sessions/${session.id}/evidence`;
  const problems: Problem[] = [];
  let absent = 0;
  for (const [file, hashes] of recorded(session)) {
    const bytes = readEvidence(session, file);
    if (!bytes) absent++;
    else if (!hashes.includes(sha256Of(bytes))) problems.push(problem(posix.join(evidence, file), CHANGED));
  }
  const path = join(session.root, folder);
  for (const { picture } of screenshotsOf(session.state, path)) {
    const copy = copyOf(path, picture);
    if (copy && sha256Of(readFileSync(join(path, copy))) !== picture.sha256) {
      problems.push(problem(posix.join(folder, copy), CHANGED));
    }
  }
  return absent
    ? [...problems, note(evidence, `${plural(absent, 'file')} of evidence not in this checkout.`)]
    : problems;
}
