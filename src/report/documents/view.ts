import type { Picture } from '../../model/results.ts';
import type { Finding, SessionState } from '../../session/state.ts';
import type { Captions } from '../captions.ts';
import { evidenceOf } from '../facts/findings.ts';
import { link, type Part } from '../markdown.ts';

/** All that a document is rendered from. */
export interface View {
  state: SessionState;
  c: Captions;
  /** A link from the dated folder to a path of the project; only its label if that is gone. */
  linkTo(label: string, path: string): string;
  /** Where the dated folder keeps a picture, if it has it. */
  screenshot(picture: Picture): string | undefined;
}

export function pictureLink(finding: Finding, { c, screenshot }: View): Part {
  const { picture } = evidenceOf(finding);
  const file = picture && screenshot(picture);
  return file && link(c('finding.picture', { id: finding.id }), file);
}

export function pictureOf(finding: Finding, view: View): Part {
  const linked = pictureLink(finding, view);
  return linked && `!${linked}`;
}
