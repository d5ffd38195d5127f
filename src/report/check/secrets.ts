import type { Masker } from '../../secrets/masker.ts';
import { scanText } from '../../secrets/scan.ts';
import { decodeText } from '../../support/files.ts';
import { type Problem, problem } from './problem.ts';

const REMEDY = 'Take it out (a scenario can say {{secret.NAME}} or "Pw-{{uid}}"), and revoke it if it was shared.';

/** A file's text, in whatever encoding; nothing for a picture or another binary file. */
export function textIn(bytes: Buffer): string | undefined {
  try {
    return decodeText(bytes, '');
  } catch {
    return bytes.subarray(0, 512).includes(0) ? undefined : bytes.toString('latin1');
  }
}

/** Names the line and the kind, and never the value. */
export const checkSecrets = async (file: string, text: string, masker?: Masker): Promise<Problem[]> =>
  (await scanText(text, file, masker)).map(({ line, kind }) =>
    problem(file, `holds a secret (${kind}). ${REMEDY}`, line),
  );
