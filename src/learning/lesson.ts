import { likeness, stemsOf, wordsOf } from './words.ts';

export const CATALOGS = ['planning', 'briefing', 'executing', 'automating', 'reporting'] as const;
export type Catalog = (typeof CATALOGS)[number];

/** A lesson, a note or a fact, wherever it is kept. */
export interface Lesson {
  topic: string;
  rule: string;
  /** The file that holds it, as messages name it. */
  file: string;
  catalog?: Catalog;
  /** Beginnings of the words that call for it. `always` makes it fit any task. Without cues, its own words do. */
  cues?: string[];
  precedent?: string;
}

export interface Match<Item extends Lesson = Lesson> {
  lesson: Item;
  /** 0 when nothing in the text calls for it. */
  score: number;
}

const ALWAYS = 2.5;
/** A word of a lesson's own says less about where it applies than a cue does, and a word of its topic more. */
const [OWN_WORD, TOPIC_WORD] = [0.5, 1.5];

/** The lessons, those that fit the text best first. Among equals the later one leads. */
export function ranked<Item extends Lesson>(lessons: Item[], text: string): Match<Item>[] {
  const [words, wanted] = [[...new Set(wordsOf(text))], stemsOf(text)];
  const shared = (own: string): string[] => [...stemsOf(own)].filter((stem) => wanted.has(stem));
  const hits = lessons.map((lesson) => ({ lesson, topic: shared(lesson.topic), rule: shared(lesson.rule) }));
  const counts = new Map<string, number>();
  for (const { topic, rule } of hits) {
    for (const stem of new Set([...topic, ...rule])) counts.set(stem, (counts.get(stem) ?? 0) + 1);
  }
  const rarity = (stems: string[]): number =>
    stems.reduce((sum, stem) => sum + 1 / Math.sqrt(counts.get(stem) ?? 1), 0);
  const cueScore = (cue: string): number =>
    cue === 'always' ? ALWAYS : Number(words.some((word) => word.startsWith(cue)));
  return hits
    .map(({ lesson, topic, rule }) => ({
      lesson,
      score:
        lesson.cues?.reduce((sum, cue) => sum + cueScore(cue), 0) ??
        TOPIC_WORD * rarity(topic) + OWN_WORD * rarity(rule),
    }))
    .reverse()
    .sort((one, other) => other.score - one.score);
}

const TWIN_LIKENESS = 0.65;

/** The lesson that says nearly what this rule says. */
export function twinOf<Item extends Lesson>(rule: string, lessons: Item[]): Item | undefined {
  const stems = stemsOf(rule);
  return lessons
    .map((lesson) => ({ lesson, near: likeness(stems, stemsOf(lesson.rule)) }))
    .filter(({ near }) => near >= TWIN_LIKENESS)
    .sort((one, other) => other.near - one.near)[0]?.lesson;
}

export const sameWords = (one: string, other: string): boolean => wordsOf(one).join() === wordsOf(other).join();
