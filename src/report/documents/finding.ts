import type { Finding, SessionState } from '../../session/state.ts';
import { clip } from '../../support/text.ts';
import type { Captions } from '../captions.ts';
import { evidenceOf } from '../facts/findings.ts';
import { legendOf, type Phrase, reproduction } from '../facts/reproduction.ts';
import { textOf } from '../facts/requirements.ts';
import { blocks, code, fence, numbered, type Part, text } from '../markdown.ts';

const LOG_LINES = 12;

/** Prose keeps the spaces at its ends, which `text` would drop. */
const prose = (part: string): string => part.replace(/\S(.*\S)?/s, (words) => text(words));

const markdownOf = (phrase: Phrase): string => phrase.map((part, at) => (at % 2 ? code(part) : prose(part))).join('');

export const captioned = (caption: string, body: Part): Part => body && `${text(caption)}:\n\n${body}`;

/** The requirement that a finding is against, with its words. */
export function violatedClause(state: SessionState, finding: Finding): Part {
  const requirement = state.requirements.find(({ id }) => id === finding.requirement);
  return requirement && text(`${requirement.id}: ${textOf(requirement)}`);
}

/** How to see a finding again, and what the page and the server said. */
export function proofOf(finding: Finding, c: Captions): string {
  const evidence = evidenceOf(finding);
  const steps = reproduction(evidence, c);
  const logs = evidence.logs.slice(-LOG_LINES).map((line) => clip(line, 400));
  return blocks(
    captioned(c('finding.steps'), numbered(steps.map(markdownOf))),
    text(legendOf(steps, c) ?? ''),
    captioned(c('finding.seen'), evidence.detail && fence(clip(evidence.detail, 800))),
    captioned(c('finding.logs'), logs.length > 0 && fence(logs.join('\n'))),
  );
}
