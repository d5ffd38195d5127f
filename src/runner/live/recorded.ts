import type { Step } from '../../scenario/step.ts';
import { stepLine } from '../../scenario/write.ts';
import { MASK, type Masker } from '../../secrets/masker.ts';
import { replaceWord, rewrite } from './rewrite.ts';

/** A shorter secret, such as `pass`, is taken for one only where it is a whole value. */
const DISTINCTIVE = 8;

function byName(text: string, secrets: Map<string, string>): string {
  let named = text;
  for (const [name, value] of secrets) {
    if (named === value) return `{{secret.${name}}}`;
    if (value.length >= DISTINCTIVE) named = replaceWord(named, value, `{{secret.${name}}}`);
  }
  return named;
}

/** A step as a journal may hold it: each known secret by its name, and any other masked. */
export function recorded(step: Step, secrets: Map<string, string>, masker: Masker): Step {
  const safe = rewrite(step, (leaf, field, key) => {
    if (typeof leaf !== 'string') return leaf;
    const named = byName(leaf, secrets);
    if (named.includes('{{')) return named;
    if (field === 'with' && /password/i.test(String(step.subject)) && named) return MASK;
    return masker.member(key, named);
  });
  return { ...safe, source: { ...step.source, text: stepLine(safe) } };
}
