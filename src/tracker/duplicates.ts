import type { Listed, Tracker } from './tracker.ts';

const FILLER = new Set(
  `the and for with without when that this from into are was has have not but can cannot does its after before than then
  should still only also which where while any all one being been out per для при или что это как после если`.split(
    /\s+/,
  ),
);

/** The share of a title's words that another task must have, to be named as a possible duplicate. */
const ALIKE = 0.6;

const wordsOf = (text: string): string[] => [
  ...new Set((text.toLowerCase().match(/[\p{L}\d]{3,}/gu) ?? []).filter((word) => !FILLER.has(word))),
];

/** Close enough to a stem for "coupons" to meet "coupon", and "accepted" to meet "accepts". */
const stemOf = (word: string): string => word.replace(/(?<=...)(ing|ed|es|s|e)$/, '').slice(0, 6);

function likeness(words: string[], task: Listed): number {
  const [inTitle, inBody] = [task.title, task.body].map((text) => new Set(wordsOf(text).map(stemOf)));
  const weights = words.map(stemOf).map((stem): number => (inTitle?.has(stem) ? 1 : inBody?.has(stem) ? 0.5 : 0));
  return weights.reduce((sum, weight) => sum + weight, 0) / words.length;
}

/** Whether two titles say the same, in enough words to leave no doubt. */
export function sameTitle(one: string, other: string): boolean {
  const [first = [], second = []] = [one, other].map((title) => title.toLowerCase().match(/[\p{L}\d]+/gu) ?? []);
  return first.length > 3 && first.join() === second.join();
}

/**
 * At most three tasks, open or closed, that may already report what `title` says; the most alike first.
 * Trackers match every word of a query, so it asks for single words and compares the answers itself.
 */
export async function findDuplicates(tracker: Tracker, title: string, except: string[]): Promise<Listed[]> {
  const words = wordsOf(title);
  const longest = words.toSorted((one, other) => other.length - one.length);
  const queries = [longest.slice(0, 3), longest.slice(0, 1), longest.slice(1, 2)];
  const found = new Map<string, Listed>();
  for (const query of new Map(queries.filter(({ length }) => length).map((one) => [one.join(), one])).values()) {
    for (const task of await tracker.search(query)) if (!except.includes(task.url)) found.set(task.url, task);
  }
  return [...found.values()]
    .map((task) => ({ task, score: likeness(words, task) }))
    .filter(({ score }) => score >= ALIKE)
    .sort((one, other) => other.score - one.score)
    .slice(0, 3)
    .map(({ task }) => task);
}
