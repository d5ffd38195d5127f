const COMMON = new Set(
  `the and for are but not can has have had its was were with that this from they their then than when which who will
   should must each any all one only also into after before does there what where been given
   для это как или что при если его она они все уже был быть должен должна`.split(/\s+/),
);

/** Scripts that put no spaces between words are read in pairs of characters. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]+/gu;
const pairs = (run: string): string[] => [...run.matchAll(/(?=(..))/gu)].map(([, pair = '']) => pair);

/** The words of a text in any language, in lower case. */
export function wordsOf(text: string): string[] {
  const lower = text.normalize().toLowerCase();
  return [
    ...(lower.replace(UNSPACED, ' ').match(/[\p{L}\p{M}\d]+/gu) ?? []),
    ...(lower.match(UNSPACED) ?? []).flatMap(pairs),
  ];
}

/** The beginnings of the words that carry meaning, so that `coupon` meets `coupons` and `купон` meets `купона`. */
export const stemsOf = (text: string): Set<string> =>
  new Set(
    wordsOf(text)
      .filter((word) => !COMMON.has(word) && !/^[a-zа-я]{1,2}$/.test(word))
      .map((word) => word.replace(/(?<=\p{L}{3})(ing|ed|e?s|e|[аеиоуыя])$/u, '').slice(0, 5)),
  );

/** From 0, nothing shared, to 1, the same stems. */
export function likeness(one: Set<string>, other: Set<string>): number {
  const shared = [...one].filter((stem) => other.has(stem)).length;
  return shared && (2 * shared) / (one.size + other.size);
}

/** A text as a name for a file or a key. */
export const slugOf = (text: string): string =>
  [
    ...(
      text
        .normalize()
        .toLowerCase()
        .match(/[\p{L}\p{M}\d]+/gu) ?? ['other']
    ).join('-'),
  ]
    .slice(0, 60)
    .join('')
    .replace(/^(con|prn|aux|nul|com\d|lpt\d)$/, '$1-notes');
