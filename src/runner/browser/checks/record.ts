import type { CheckRecord } from '../../../model/results.ts';
import type { Match } from '../../../scenario/matcher.ts';
import { clip } from '../../../support/text.ts';
import type { Scene } from '../scene.ts';

const LONGEST = 240;

/** A check as evidence keeps it: masked, then cut. */
export function checkOf(
  scene: Scene,
  what: string,
  match: Match,
  reads: CheckRecord['reads'] = 'content',
): CheckRecord {
  const shown = (text: string) => clip(scene.run.masker.text(text), LONGEST);
  return { what: shown(what), expected: shown(match.expected), actual: shown(match.actual), held: match.held, reads };
}
