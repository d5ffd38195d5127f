import { sameWord, suggestion } from '../spelling.ts';
import { isVariableName, parseTemplate, soleExpression } from '../template.ts';
import { Refusal } from '../yaml/problems.ts';
import { isBlank, textOf, type Written } from '../yaml/written.ts';

export const hasVariable = (text: string): boolean =>
  text.includes('{{') && parseTemplate(text).some((piece) => typeof piece === 'object');

/** Text that `check` accepts. Text with a variable is checked when it is filled. */
export function checkedText(written: Written, key: string, check: (text: string) => unknown): string {
  const text = textOf(written, key).trim();
  if (!hasVariable(text)) check(text);
  return text;
}

export function readWord(written: Written, key: string): string {
  const word = textOf(written, key).trim();
  if (!word) throw new Refusal(`${key} is empty`, 'Give it a value.', written.line);
  return word;
}

export function readChoice<Word extends string>(written: Written, key: string, choices: readonly Word[]): Word {
  const word = textOf(written, key);
  const choice = sameWord(word, choices);
  if (!choice) throw new Refusal(`${key} cannot be "${word}"`, suggestion(word, choices), written.line);
  return choice;
}

export function readFlag(written: Written, key: string): boolean {
  const word = isBlank(written) ? '' : textOf(written, key);
  if (/^(?:true|yes|on)$/i.test(word)) return true;
  if (/^(?:false|no|off)$/i.test(word)) return false;
  throw new Refusal(`${key} must be true or false`, `Write ${key}: true.`, written.line);
}

/** A whole number, or a variable that gives one. */
export function readNumber(written: Written, key: string, least = 0, most = 999_999_999): number | string {
  const text = textOf(written, key).trim();
  if (soleExpression(text)) return text;
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  const range = most < 999_999_999 ? ` from ${least} to ${most}` : '';
  throw new Refusal(`${key} cannot be "${text}"`, `Give a whole number${range}.`, written.line);
}

export function checkName(name: string, line: number): string {
  if (isVariableName(name) && name !== 'secret' && name !== '__proto__') return name;
  throw new Refusal(`"${name}" cannot name a variable`, 'Use letters, digits and _, starting with a letter.', line);
}
