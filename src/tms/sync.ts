import { digest } from '../support/digest.ts';
import { oneLine } from '../support/text.ts';
import type { CaseText, StoredCase, Tms } from './tms.ts';

export interface Synced extends Pick<StoredCase, 'id' | 'link'> {
  name: string;
  /** `kept` is a case that a person wrote or edited: it gets results, and its text stays theirs. */
  change: 'created' | 'updated' | 'unchanged' | 'kept';
}

/** Ends the notes of each case of ours: which case it is, and the hash of the text that we left. */
const MARK = /\s*proofmark:([0-9a-f]{12}):([0-9a-f]{8})/;

function textHash({ title, notes, steps }: CaseText): string {
  const parts = [title, notes.replace(MARK, ''), ...steps.flatMap(({ action, expected }) => [action, expected])];
  return digest(JSON.stringify(parts.map(oneLine)), 8);
}

/**
 * Stores each case once. It is known again by the mark of its `scope` and `name`, or, if a person wrote it, by its title.
 */
export async function syncCases(tms: Tms, scope: string, cases: (CaseText & { name: string })[]): Promise<Synced[]> {
  const free = new Set(await tms.list());
  const synced: Synced[] = [];
  for (const { name, ...text } of cases) {
    const [key, hash] = [digest(`${scope}\n${name}`, 12), textHash(text)];
    const marked = { ...text, notes: `${text.notes}\n\nproofmark:${key}:${hash}` };
    const sameTitle = ({ title }: StoredCase): boolean => oneLine(title).toLowerCase() === text.title.toLowerCase();
    const stored =
      [...free].find(({ notes }) => MARK.exec(notes)?.[1] === key) ??
      [...free].find((one) => !MARK.test(one.notes) && sameTitle(one));
    if (!stored) {
      synced.push({ name, ...(await tms.create(marked, name)), change: 'created' });
      continue;
    }
    free.delete(stored);
    const left = MARK.exec(stored.notes)?.[2];
    const change = left === hash ? 'unchanged' : left === textHash(stored) ? 'updated' : 'kept';
    if (change === 'updated') await tms.update(stored.id, marked);
    synced.push({ name, id: stored.id, link: stored.link, change });
  }
  return synced;
}
