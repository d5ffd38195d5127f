import type { CheckRecord, ScenarioResult } from '../../model/results.ts';
import { escapePattern } from '../../support/pattern.ts';

/** What a check's record quotes. Nothing for a matcher in words, or for a text that was too long to keep. */
function quoted(words: string): string[] {
  try {
    return [JSON.parse(words.replace(/^containing /, ''))].flat().map(String);
  } catch {
    return [];
  }
}

/** Whether every place that has the part goes on with more of its number, as "€210" does for "€21". */
function onlyInsideNumber(part: string, text: string): boolean {
  const places = [...text.matchAll(new RegExp(`(?=${escapePattern(part)})`, 'g'))];
  const cuts = ({ index }: { index: number }): boolean =>
    (/^\d/.test(part) && /\d/.test(text[index - 1] ?? '')) ||
    (/\d$/.test(part) && /^(\d|[.,](?!00?\b)\d)/.test(text.slice(index + part.length)));
  return places.length > 0 && places.every(cuts);
}

function cutIn({ what, expected, actual }: CheckRecord): string | undefined {
  const [text] = /^text\b/.test(what) ? quoted(actual) : [];
  const part = text && quoted(expected).find((one) => onlyInsideNumber(one, text));
  return part ? `finds ${JSON.stringify(part)} only as a part of another number, in ${actual}` : undefined;
}

/** `text` is a substring, so "0%" holds for "100%". Names the first check that held in this way. */
export function cutNumber({ steps }: ScenarioResult): string | undefined {
  const cuts = steps
    .filter(({ phase }) => phase === 'steps')
    .flatMap(({ number, checks }) =>
      checks.flatMap((check) => cutIn(check) ?? []).map((cut) => `step ${number} ${cut}`),
    );
  return cuts[0];
}
