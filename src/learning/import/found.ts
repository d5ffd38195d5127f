import type { Quirk } from '../../model/quirk.ts';
import { mendedLines } from '../../support/markdown.ts';
import type { Catalog } from '../lesson.ts';

/** What another tool's files hold, in our terms. Reading it changes nothing. */
export interface Found {
  sources: string[];
  /** Profile keys by path. */
  settings: { path: string[]; value: string }[];
  quirks: Quirk[];
  /** `catalog` marks one for the engine. */
  lessons: { rule: string; precedent: string; from: string; catalog?: Catalog }[];
  /** Notes and tasks to write, by path. */
  files: { path: string; content: string; from: string }[];
  /** The highest number that a finding ID of our form has had. */
  lastFinding: number;
  /** What needs a person. */
  todo: string[];
}

export const nothingFound = (): Found => ({
  sources: [],
  settings: [],
  quirks: [],
  lessons: [],
  files: [],
  lastFinding: 0,
  todo: [],
});

/** The `key: value` lines of a text, by their key in lower case. Bullets, bold, backticks and comments are let through. */
export function keyValues(text: string): Map<string, string> {
  const values = new Map<string, string>();
  for (const [, key = '', raw = ''] of mendedLines(text)
    .join('\n')
    .matchAll(/^[ \t]*(?:[-*+][ \t]+)?[*`]*([a-z][\w-]*)[*`]*[ \t]*:[*]*[ \t]+(.+)$/gim)) {
    const value = raw
      .replace(/(^|\s+)#(\s.*|$)/, '')
      .trim()
      .replace(/^([`"'])(.*)\1$/, '$2');
    if (value && !values.has(key.toLowerCase())) values.set(key.toLowerCase(), value);
  }
  return values;
}

/** The sections of a Markdown text: those of the highest level below its title. */
export function sectionsOf(text: string): { title: string; body: string }[] {
  const heading = /^ {0,3}## /m.test(text) ? /^ {0,3}## +/m : /^ {0,3}### +/m;
  return text
    .split(heading)
    .slice(1)
    .map((section) => {
      const [title = '', ...body] = section.split('\n');
      return { title: title.trim(), body: body.join('\n').trim() };
    });
}
