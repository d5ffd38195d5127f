import type { Captions } from '../captions.ts';

// The files of this folder put the state into words, as plain text. Markdown, HTML and the chat all show these.

export const unique = <T>(items: T[]): T[] => [...new Set(items)];

/** Ends the text with a full stop, unless it has an end. */
export const sentence = (text: string): string => text.trim().replace(/(?<=[^.!?…:。])$/, '.');

/** Only a plain word gets a capital: `iPhone` and `user_id` stay as they are. */
export const capitalised = (text: string): string =>
  text.replace(/^\p{Ll}(?=[\p{Ll}-]*[.,:;]?(?:\s|$))/u, (letter) => letter.toUpperCase());

/** The first few, and a count of the rest. */
export function some(items: string[], c: Captions, most = 8): string {
  const rest = items.length - most;
  return rest > 1 ? `${items.slice(0, most).join(', ')} ${c('more', { count: rest })}` : items.join(', ');
}
