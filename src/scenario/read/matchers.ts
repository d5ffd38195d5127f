import { messageOf } from '../../support/errors.ts';
import type { Json } from '../../support/json.ts';
import { order } from '../compare.ts';
import { MATCHER_WORDS, type MatcherWord, regexOf } from '../matcher.ts';
import { nearestWord, sameWord, suggestion } from '../spelling.ts';
import { Refusal } from '../yaml/problems.ts';
import { type Entry, isBlank, jsonOf, textOf, type Written } from '../yaml/written.ts';
import { checkedText, readChoice, readFlag, readNumber } from './scalars.ts';

/** What a matcher's literals are: any JSON, text as it was typed, or a whole number. */
export type Literals = 'json' | 'text' | 'number';

const OTHER_WORDS = new Map(
  Object.entries({
    eq: 'equals',
    ne: 'not',
    includes: 'contains',
    regex: 'matches',
    exists: 'absent: false',
    present: 'absent: false',
    startsWith: 'matches: ^…',
    endsWith: 'matches: …$',
    notContains: 'not: { contains: … }',
  }),
);

export function readMatcher(written: Written, key: string, literals: Literals): Json {
  if (written.kind !== 'map') return readLiteral(written, key, literals);
  const stranger = written.entries.find((entry) => !wordOf(entry, literals));
  if (written.entries.length && !stranger) return readWords(written.entries, literals);
  if (literals === 'json' && !written.entries.some((entry) => looksLikeWord(entry, written.entries.length))) {
    return jsonOf(written);
  }
  const word = stranger?.key ?? '';
  const other = OTHER_WORDS.get(word);
  const remedy = other ? `Write ${other}.` : suggestion(word, MATCHER_WORDS);
  const literal = literals === 'json' ? ' For an object with such a key, write { equals: { … } }.' : '';
  throw new Refusal(`"${word}" in ${key} is not a matcher`, remedy + literal, stranger?.line ?? written.line);
}

const wordOf = ({ key }: Entry, literals: Literals): MatcherWord | undefined =>
  literals === 'json' ? MATCHER_WORDS.find((word) => word === key) : sameWord(key, MATCHER_WORDS);

/** A slip in a matcher would otherwise be compared as an object, and fail as if the application were wrong. */
function looksLikeWord({ key }: Entry, keys: number): boolean {
  if (MATCHER_WORDS.includes(key as MatcherWord)) return true;
  const near = key.length > 4 ? nearestWord(key, MATCHER_WORDS) : undefined;
  return keys === 1 && (OTHER_WORDS.has(key) || (near !== undefined && near[0] === key[0]?.toLowerCase()));
}

function readLiteral(written: Written, key: string, literals: Literals): Json {
  if (literals === 'number') return readNumber(written, key);
  if (literals === 'json') return isBlank(written) ? textOf(written, key) : jsonOf(written);
  return written.kind === 'list' ? written.items.map((item) => readMatcher(item, key, 'text')) : textOf(written, key);
}

function readWords(entries: Entry[], literals: Literals): Json {
  const words = Object.fromEntries(
    entries.map((entry) => {
      const word = wordOf(entry, literals) ?? 'equals';
      return [word, readOperand(word, entry.value, literals)];
    }),
  );
  if (words.absent !== true || entries.length === 1) return words;
  throw new Refusal('absent: true leaves nothing to compare', 'Keep it alone.', entries[0]?.line);
}

function readOperand(word: MatcherWord, written: Written, literals: Literals): Json {
  switch (word) {
    case 'equals':
    case 'contains':
      return readLiteral(written, word, literals);
    case 'not':
    case 'every':
      return readMatcher(written, word, literals);
    case 'length':
      return readMatcher(written, word, 'number');
    case 'absent':
      return readFlag(written, word);
    case 'sorted':
      return readChoice(written, word, ['true', 'asc', 'ascending', 'desc', 'descending']).startsWith('desc')
        ? 'desc'
        : 'asc';
    case 'matches':
      checkedText(written, word, checkPattern);
      return textOf(written, word);
    default:
      checkedText(written, word, (text) => {
        if (order(text, text, false) !== 0)
          throw new Refusal(`${word} cannot be "${text}"`, 'Give a number or an ISO date.');
      });
      return jsonOf(written);
  }
}

function checkPattern(pattern: string): void {
  try {
    regexOf(pattern);
  } catch (error) {
    throw new Refusal(messageOf(error), 'Write a JavaScript regular expression, in single quotes and without slashes.');
  }
}
