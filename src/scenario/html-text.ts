import { type Json, stringifyJson } from '../support/json.ts';
import { oneLine } from '../support/text.ts';
import { holds, isMatcherMap } from './matcher.ts';

// Exported specs get a copy of this code, so it uses no package.

const ENTITIES: Record<string, string> = {
  amp: '&',
  lt: '<',
  gt: '>',
  quot: '"',
  apos: "'",
  nbsp: ' ',
  ndash: '–',
  mdash: '—',
  hellip: '…',
  laquo: '«',
  raquo: '»',
  lsquo: '‘',
  rsquo: '’',
  ldquo: '“',
  rdquo: '”',
  euro: '€',
  pound: '£',
  copy: '©',
  times: '×',
  middot: '·',
  szlig: 'ß',
};

const ACCENTS: Record<string, string> = {
  grave: '\u0300',
  acute: '\u0301',
  circ: '\u0302',
  tilde: '\u0303',
  uml: '\u0308',
  ring: '\u030a',
  cedil: '\u0327',
};

const UNDRAWN = /<(script|style|svg)\b.*?(<\/\1>|$)|<!--.*?(-->|$)/gis;

const INLINE_TAG = /<\/?(a|abbr|b|code|em|i|mark|small|span|strong|sub|sup|time|u|wbr)(?=[\s/>])[^<>]*>/gi;

/** A tag, an entity or an attribute. */
const MARKUP = /<[a-z/!]|&#?\w+;|\w=\\?["']/i;

function characterOf(entity: string, name: string): string {
  const code = name.startsWith('#') ? Number(name.replace('#', '0')) : Number.NaN;
  if (code <= 0x10ffff) return String.fromCodePoint(code);
  if (Object.hasOwn(ENTITIES, name)) return ENTITIES[name] ?? entity;
  return Object.hasOwn(ACCENTS, name.slice(1)) ? `${name[0]}${ACCENTS[name.slice(1)]}`.normalize() : entity;
}

/** The words of an HTML page, with a space for each tag. */
export const htmlText = (html: string): string =>
  oneLine(
    html
      .replace(UNDRAWN, ' ')
      .replace(/<[a-z/!?][^<>]*>/gi, ' ')
      .replace(/&(#?\w+);/g, characterOf),
  );

function holdsOnViews(matcher: Json, views: string[]): boolean {
  if (Array.isArray(matcher) && matcher.length > 0) return matcher.every((part) => holdsOnViews(part, views));
  const entries = isMatcherMap(matcher) ? Object.entries(matcher) : [['contains', matcher] as const];
  return entries.every(([word, operand]) => {
    if (Array.isArray(operand) && operand.length > 0 && (word === 'contains' || word === 'not'))
      return operand.every((part) => holdsOnViews({ [word]: part }, views));
    // Otherwise a tag that the page escapes, as it should, would count as being there.
    const onSource = word === 'length' || MARKUP.test(stringifyJson(operand));
    const fits = (view: string): boolean => holds({ [word]: operand }, view, 'part');
    return views.slice(0, onSource ? 1 : undefined)[word === 'not' ? 'every' : 'some'](fits);
  });
}

/** Whether a reply's text fits. Words count in the source of an HTML page or in its text; markup only in the source. */
export function replyFits(matcher: Json, text: string, contentType = ''): boolean {
  if (!/html/i.test(contentType)) return holds(matcher, text, 'part');
  return holdsOnViews(matcher, [text, htmlText(text), htmlText(text.replace(INLINE_TAG, ''))]);
}
