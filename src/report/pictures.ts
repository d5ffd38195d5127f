import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve, sep } from 'node:path';
import type { Picture } from '../model/results.ts';
import type { Session } from '../session/session.ts';
import type { SessionState } from '../session/state.ts';
import { digest } from '../support/digest.ts';
import { evidenceOf } from './facts/findings.ts';
import { statesOf } from './facts/history.ts';

export const SCREENSHOTS = 'screenshots';

export const sha256Of = (bytes: Buffer): string => digest(bytes, 64);

/** A file of the session's evidence, if this checkout has it. A journal cannot name one outside that folder. */
export function readEvidence(session: Session, file: string): Buffer | undefined {
  const path = resolve(session.evidence, file);
  return path.startsWith(session.evidence + sep) && existsSync(path) ? readFileSync(path) : undefined;
}

const endingOf = ({ sha256 }: Picture): string => `-${sha256.slice(0, 8)}.png`;

/** The copy of a picture in a dated folder. Its name ends in its hash, so that branches never fight over a name. */
export function copyOf(folder: string, picture: Picture): string | undefined {
  const names = existsSync(join(folder, SCREENSHOTS)) ? readdirSync(join(folder, SCREENSHOTS)).sort() : [];
  const name = names.find((one) => one.endsWith(endingOf(picture)));
  return name && `${SCREENSHOTS}/${name}`;
}

/** A picture as it was taken: from the evidence, or from its copy in the dated folder. */
export function readPicture(session: Session, folder: string, picture: Picture): Buffer | undefined {
  const genuine = (bytes: Buffer | undefined) => (bytes && sha256Of(bytes) === picture.sha256 ? bytes : undefined);
  const copy = copyOf(folder, picture);
  return genuine(readEvidence(session, picture.file)) ?? genuine(copy ? readFileSync(join(folder, copy)) : undefined);
}

/** The picture of each finding in each round, with its name in the dated folder. */
export function screenshotsOf(state: SessionState, folder: string): { picture: Picture; file: string }[] {
  const found = new Map<string, { picture: Picture; file: string }>();
  for (const finding of statesOf(state).flatMap(({ findings }) => findings)) {
    const { picture } = evidenceOf(finding);
    if (!picture) continue;
    const name = `${SCREENSHOTS}/${finding.id.replace(/[^\w-]/g, '')}${endingOf(picture)}`;
    found.set(picture.sha256, { picture, file: copyOf(folder, picture) ?? name });
  }
  return [...found.values()];
}
