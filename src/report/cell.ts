import { clip, oneLine } from '../support/text.ts';
import type { Captions } from './captions.ts';
import { symptomOf, type Words } from './facts/findings.ts';
import { sentence } from './facts/wording.ts';
import { code, joined, text } from './markdown.ts';

export const CELL_LIMIT = 850;

/** A finding's words as one line of Markdown, with each field cut to `most` characters. */
export function wholeCell(words: Words, c: Captions, most = Number.POSITIVE_INFINITY): string {
  const prose = (raw: string): string => text(sentence(clip(oneLine(raw), most)));
  const value = (raw: string): string => (words.wordedBy === 'tool' ? `${code(clip(raw, most))}.` : prose(raw));
  const { expected, actual, risk, decision, cause } = words;
  return joined(
    ' ',
    `**${prose(symptomOf(words, c))}**`,
    `${text(c('finding.expected'))}: ${value(expected)}`,
    `${text(c('finding.actual'))}: ${value(actual)}`,
    risk && `${text(c('finding.risk'))}: ${prose(risk)}`,
    decision && `**${text(c('finding.decision'))}: ${prose(decision)}**`,
    cause && `*${text(c('finding.cause'))}: ${prose(cause)}*`,
  );
}

/** A bar may take one more character in a table. */
const lengthOf = (cell: string): number => cell.replaceAll('|', '||').length;

/** The cell within the limit: the longest fields give way. */
export function cellOf(words: Words, c: Captions): string {
  let cell = wholeCell(words, c);
  for (let most = CELL_LIMIT; lengthOf(cell) > CELL_LIMIT && most > 10; most -= 10) {
    cell = wholeCell(words, c, most);
  }
  return cell;
}
