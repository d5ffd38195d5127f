import type { Selector, Target, TargetPart, TextMatch } from '../../../scenario/target.ts';
import { oneLine } from '../../../support/text.ts';
import { iconsOf, labelsOf, nameOf } from './names.ts';
import { contains, type Item, isItem, type Reading, textOf } from './reading.ts';
import { elementOfRef } from './refs.ts';
import { roleOf } from './roles.ts';

/** Which items may match. */
export type Admits = (item: Item, reading: Reading) => boolean;

export const seen: Admits = (item) => !item.hidden;
export const anything: Admits = () => true;

const fits = (match: TextMatch, text: string): boolean =>
  match.partial ? text.includes(oneLine(match.text)) : text === oneLine(match.text);

function sourceText(item: Item, hiddenToo: boolean): string {
  const pieces = item.children.map((child) => {
    if (!isItem(child)) return child.drawn || hiddenToo ? child.source : '';
    return child.block ? ` ${sourceText(child, hiddenToo)} ` : sourceText(child, hiddenToo);
  });
  return pieces.join('');
}

/** Text counts in the letter case that is drawn, and in the one that was written. */
function hasText(reading: Reading, item: Item, match: TextMatch): boolean {
  if (item.hidden) return fits(match, oneLine(sourceText(item, true)));
  const drawn = textOf(reading, item);
  if (fits(match, drawn)) return true;
  const anyCase = { ...match, text: match.text.toUpperCase() };
  return fits(anyCase, drawn.toUpperCase()) && fits(match, oneLine(sourceText(item, false)));
}

/** An element's own text counts without that of a badge or a button beside it. */
function showsText(reading: Reading, item: Item, match: TextMatch): boolean {
  if (hasText(reading, item, match)) return true;
  const own = item.children.map((child) => (isItem(child) ? ' ' : child.drawn)).join('');
  const inline = item.children.some((child) => isItem(child) && !child.block && textOf(reading, child));
  return !inline && fits(match, oneLine(own));
}

function selects(reading: Reading, item: Item, selector: Selector): boolean {
  const { element } = item;
  switch (selector.by) {
    case 'role':
      return roleOf(item) === selector.role && (!selector.name || fits(selector.name, nameOf(reading, item)));
    case 'label':
      return labelsOf(reading, item).some((label) => fits(selector.match, label));
    case 'placeholder':
      return (
        element.hasAttribute('placeholder') && fits(selector.match, oneLine(element.getAttribute('placeholder') ?? ''))
      );
    case 'text':
      return showsText(reading, item, selector.match);
    case 'testid':
      return element.getAttribute('data-testid') === selector.value;
    case 'css':
      return element.matches(selector.value);
    case 'frame':
      return element.matches('iframe, frame') && element.matches(selector.value);
    case 'ref':
      return elementOfRef(selector.ref) === element;
  }
}

const roleIndexes = new WeakMap<Reading, Map<string, Item[]>>();

function pool(reading: Reading, scopes: Item[] | undefined, part: TargetPart): Item[] {
  if (scopes) {
    // Text that stands directly in the scope is inside it too.
    const skip = part.by === 'text' ? 0 : 1;
    return [...new Set(scopes.flatMap((scope) => reading.items.slice(scope.index + skip, scope.end)))];
  }
  if (part.by !== 'role') return reading.items;
  const index = roleIndexes.get(reading) ?? Map.groupBy(reading.items, roleOf);
  roleIndexes.set(reading, index);
  return index.get(part.role) ?? [];
}

const innermost = (items: Item[]): Item[] =>
  items.filter((item, place) => !contains(item, items[place + 1] ?? ({ index: -1 } as Item)));

function matchPart(reading: Reading, scopes: Item[] | undefined, part: TargetPart, admits: Admits): Item[] {
  const { has = [], icon, nth } = part;
  const selected = pool(reading, scopes, part).filter((item) =>
    item.hidden && admits === seen ? false : selects(reading, item, part) && admits(item, reading),
  );
  const found = (part.by === 'text' ? innermost(selected) : selected)
    .filter((item) => has.every((text) => hasText(reading, item, { text, partial: true })))
    .filter((item) => !icon || iconsOf(reading, item).some((name) => name.toLowerCase().includes(icon.toLowerCase())));
  if (nth === undefined) return found;
  const chosen = found.at(nth > 0 ? nth - 1 : nth);
  return chosen ? [chosen] : [];
}

/** The matches of a target within one document, in the order in which they are drawn. */
export function resolve(reading: Reading, target: Target, admits: Admits = seen): Item[] {
  let found: Item[] | undefined;
  for (const part of target) found = matchPart(reading, found, part, admits);
  return found ?? [];
}
