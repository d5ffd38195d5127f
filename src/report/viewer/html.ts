import { visible } from '../markdown.ts';

/** Markup that the tool wrote. Every other string that goes into a page is escaped. */
export class Html {
  constructor(readonly markup: string) {}
}

export type Content = Html | string | number | false | undefined | Content[];

function markupOf(content: Content): string {
  if (content instanceof Html) return content.markup;
  if (Array.isArray(content)) return content.map(markupOf).join('');
  if (content === false || content === undefined) return '';
  return visible(String(content)).replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);
}

/** A template tag. Attribute values must stand in quotes. */
export const html = (parts: TemplateStringsArray, ...contents: Content[]): Html =>
  new Html(parts.map((part, at) => part.replace(/\n\s*/g, '\n') + markupOf(contents[at])).join(''));
