import { sameWord, suggestion } from '../spelling.ts';
import type { Problems } from './problems.ts';
import type { Entry } from './written.ts';

/** The entries by their keys' proper spelling. An unknown or repeated key is a problem; `hint` may know its remedy. */
export function knownKeys<Key extends string>(
  entries: Entry[],
  keys: readonly Key[],
  { problems, of, hint }: { problems: Problems; of: string; hint?: (key: string) => string | undefined },
): Map<Key, Entry> {
  const known = new Map<Key, Entry>();
  for (const entry of entries) {
    const key = sameWord(entry.key, keys);
    if (!key)
      problems.add(entry.line, `unknown key "${entry.key}" in ${of}`, hint?.(entry.key) ?? suggestion(entry.key, keys));
    else if (known.has(key)) problems.add(entry.line, `${key} is given twice`, 'Keep one.');
    else known.set(key, entry);
  }
  return known;
}
