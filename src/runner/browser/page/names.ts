import { oneLine } from '../../../support/text.ts';
import { type Item, inside, isItem, type Reading } from './reading.ts';
import { NAMED_BY_CONTENT, roleOf } from './roles.ts';

// The accessible name, after the W3C's rules, except that a field's value is never part of a name.

const attribute = (item: Item, name: string): string => oneLine(item.element.getAttribute(name) ?? '');

function itemsOf(reading: Reading, elements: Iterable<Element | null>): Item[] {
  return [...elements].flatMap((element) => (element && reading.byElement.get(element)) || []);
}

/** The `label` elements of a control. */
export function labelItems(reading: Reading, { element }: Item): Item[] {
  // On a form, this is its field of that name.
  const { labels } = element as HTMLInputElement;
  return labels instanceof NodeList ? itemsOf(reading, labels) : [];
}

function referred(reading: Reading, item: Item): Item[] {
  const ids = attribute(item, 'aria-labelledby');
  const root = item.element.getRootNode() as Partial<Document>;
  return ids
    ? itemsOf(
        reading,
        ids.split(' ').map((id) => root.getElementById?.(id) ?? null),
      )
    : [];
}

/** The name that an element carries in its own markup. */
function ownName(item: Item): string {
  const { element } = item;
  if (element.localName === 'img' || element.localName === 'area') return attribute(item, 'alt');
  if (element.localName === 'svg') return oneLine(element.querySelector(':scope > title')?.textContent ?? '');
  if (!(element instanceof HTMLInputElement)) return element instanceof HTMLOptionElement ? element.label : '';
  if (element.type === 'image') return attribute(item, 'alt');
  const fallback = { submit: 'Submit', reset: 'Reset', button: '' }[element.type];
  return fallback === undefined ? '' : oneLine(element.value) || fallback;
}

/** `hiddenToo`: the element is itself not rendered, so that is no reason to leave out what is in it. */
function content(item: Item, hiddenToo: boolean): string {
  const pieces = item.children.map((child) => {
    if (!isItem(child)) return child.source;
    const { element } = child;
    if ((child.unrendered && !hiddenToo) || element.getAttribute('aria-hidden') === 'true') return '';
    if (element.matches('select, textarea, input')) return ' ';
    const given = attribute(child, 'aria-label') || ownName(child);
    const text = given || (element.localName === 'svg' ? '' : content(child, hiddenToo));
    const named = text.trim() ? text : attribute(child, 'title') || text;
    return child.block ? ` ${named} ` : named;
  });
  return pieces.join('');
}

const contentOf = (item: Item): string => oneLine(content(item, item.unrendered).replace(/[\u200b\u00ad]/g, ''));
const labelText = (item: Item): string => attribute(item, 'aria-label') || contentOf(item);

/** Each text that labels an element, the one that names it first. */
export function labelsOf(reading: Reading, item: Item): string[] {
  const labels = labelItems(reading, item).map(labelText);
  const byReference = referred(reading, item).map(labelText).join(' ');
  return [byReference, attribute(item, 'aria-label'), labels.join(' '), ...labels].filter((text) => text.trim());
}

function captionName(item: Item): string {
  const caption = item.children.filter(isItem).find(({ element }) => element.matches('legend, caption, figcaption'));
  return caption ? contentOf(caption) : '';
}

export function nameOf(reading: Reading, item: Item): string {
  item.name ??=
    labelsOf(reading, item)[0] ||
    ownName(item) ||
    (NAMED_BY_CONTENT.has(roleOf(item)) ? contentOf(item) : captionName(item)) ||
    attribute(item, 'title') ||
    attribute(item, 'placeholder');
  return item.name;
}

/** What the icons of a control are called: titles, symbol and file names, and classes. The most telling come first. */
export function iconsOf(reading: Reading, item: Item): string[] {
  const pictures = inside(reading, item).filter((part) => !part.unrendered || part.element.closest('svg'));
  return [...pictures, item].flatMap((part) => {
    const { element } = part;
    const file = ['src', 'href', 'xlink:href'].map((name) => (element.localName === 'a' ? '' : attribute(part, name)));
    return [
      element.localName === 'svg' || element.localName === 'img' ? ownName(part) : '',
      ...['title', 'data-icon', 'data-lucide', 'icon'].map((name) => attribute(part, name)),
      ...file.map((path) => (path.startsWith('data:') ? '' : (path.split('?')[0]?.split(/[/#]/).at(-1) ?? ''))),
      ...[...element.classList].reverse(),
    ].filter(Boolean);
  });
}
