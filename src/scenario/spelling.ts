import { distance } from 'fastest-levenshtein';

/** The choice that `word` is most likely a slip for, if any is near enough. */
export function nearestWord(word: string, choices: readonly string[]): string | undefined {
  const lower = word.toLowerCase().slice(0, 100);
  const letters = (text: string): string => [...text].sort().join('');
  const gap = (choice: string): number => (letters(choice) === letters(lower) ? 0.5 : distance(lower, choice));
  const ranked = choices.map((choice) => ({ choice, gap: gap(choice.toLowerCase()) })).sort((a, b) => a.gap - b.gap);
  return ranked.find((entry) => entry.gap <= (lower.length > 4 ? 2 : 1))?.choice;
}

/** A remedy for an unknown word: the nearest choice, or else all of them. */
export function suggestion(word: string, choices: readonly string[], otherwise = ''): string {
  const near = nearestWord(word, choices);
  if (near) return `Did you mean ${near}?`;
  return [choices.length ? `Use one of: ${choices.join(', ')}.` : '', otherwise].join(' ').trim();
}

/** The choice that differs from `word` only by letter case, hyphens or underscores. */
export function sameWord<Word extends string>(word: string, choices: readonly Word[]): Word | undefined {
  if (choices.includes(word as Word)) return word as Word;
  const fold = (text: string): string => text.toLowerCase().replace(/[-_ ]/g, '');
  return choices.find((choice) => fold(choice) === fold(word));
}
