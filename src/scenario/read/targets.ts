import { parseTarget, targetTokens } from '../parse-target.ts';
import { parseTemplate } from '../template.ts';
import { Refusal } from '../yaml/problems.ts';
import type { Reading } from './reading.ts';

/** The target with each name from `targets` replaced. It throws a `QaError` for one that cannot be read. */
export function readTarget(written: string, { targets, live }: Pick<Reading, 'targets' | 'live'>): string {
  const target = withoutNames(written.trim(), targets);
  const tokens = targetTokens(target);
  const isVariable = (raw: string): boolean => raw.startsWith('{{') && parseTemplate(raw).length === 1;
  // A variable may hold a whole part, which is read when it is filled.
  if (tokens.some(({ raw }, index) => isVariable(raw) && tokens[index - 1]?.raw !== 'nth' && startsPart(tokens, index)))
    return target;
  const parts = parseTarget(target.replace(/\bnth\s+\{\{[^{}]*\}\}/g, 'nth 1'), Object.keys(targets));
  if (!live && parts.some(({ by }) => by === 'ref')) {
    const remedy = 'Write the target that `qa look` shows beside it, such as button "Save".';
    throw new Refusal(`${target} holds a ref, which works only on the live page`, remedy);
  }
  return target;
}

const startsPart = (tokens: { raw: string }[], index: number): boolean =>
  index === 0 || tokens[index - 1]?.raw === '>>';

function withoutNames(target: string, targets: Record<string, string>): string {
  if (Object.hasOwn(targets, target)) return targets[target] ?? target;
  const tokens = targetTokens(target);
  const words = tokens.map(({ raw }, index) => {
    const next = tokens[index + 1];
    const isName =
      startsPart(tokens, index) && Object.hasOwn(targets, raw) && next?.text === undefined && next?.raw !== '~';
    return isName ? (targets[raw] ?? raw) : raw;
  });
  if (words.every((word, index) => word === tokens[index]?.raw)) return target;
  return words
    .map((word) => (word === '~' ? word : `${word} `))
    .join('')
    .trimEnd();
}
