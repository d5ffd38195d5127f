import { ROLES } from '../../../scenario/roles.ts';
import type { Target, TargetPart, TextMatch } from '../../../scenario/target.ts';
import { oneLine } from '../../../support/text.ts';
import { iconsOf, labelsOf, nameOf } from './names.ts';
import { ancestors, contains, type Item, inside, isItem, type Reading, textOf } from './reading.ts';
import { noteCut } from './reply.ts';
import { resolve } from './resolve.ts';
import { FIELDS, roleOf } from './roles.ts';
import { usable } from './usable.ts';

const LONGEST = 60;
const RECORDS = ['row', 'listitem', 'article', 'treeitem'];
const PLACES =
  `dialog alertdialog form region group navigation main banner contentinfo complementary search table list menu
  tabpanel toolbar alert`.split(/\s+/);
/** Ids and classes that a build or a counter made do not last. */
const GENERATED =
  /\d{2}|_\d|[:[\]/]|^_|^(css|sc|jsx|svelte|ng)-|^tw-|focus|hover|^(is-)?(active|selected|open|visible)$/;
const PLAIN_ICON_WORD = /^(svg|icon|icons|fa[srb]?|bi|btn|button|ui|small|tiny|mini|large|fa-(solid|regular|fw|lg))$/;

/** Long text is matched by its start, cut between words. */
function matchOf(text: string): TextMatch {
  const start = text.length > LONGEST ? text.slice(0, LONGEST).replace(/ \S*$/, '') : text;
  if (start.length >= LONGEST || start === text) return { text, partial: false };
  noteCut(start, text);
  return { text: start, partial: true };
}

function cssParts({ element }: Item): TargetPart[] {
  const tag = element.localName;
  const byAttribute = (name: string) => {
    const value = element.getAttribute(name);
    return value && /^[\w./#-]{1,60}$/.test(value) ? [`[${name}='${value}']`] : [];
  };
  const classes = [...element.classList].filter((name) => !GENERATED.test(name)).reverse();
  const choice = element.matches('[type=radio], [type=checkbox]') ? byAttribute('value').join('') : '';
  return [
    ...(element.id && !GENERATED.test(element.id) ? [`#${CSS.escape(element.id)}`] : []),
    ...[...byAttribute('name'), ...byAttribute('href')].map((test) => `${tag}${test}${choice}`),
    ...classes.slice(0, 3).map((name) => `.${CSS.escape(name)}`),
  ].map((value) => ({ by: 'css', value }));
}

/** The ways to name an item by what a person sees, and then by its markup. */
function ownParts(reading: Reading, item: Item): [TargetPart[], TargetPart[]] {
  const role = roleOf(item);
  const known = ROLES.includes(role) && !['generic', 'none', 'presentation'].includes(role);
  const name = known ? nameOf(reading, item) : '';
  const [label] = labelsOf(reading, item);
  const placeholder = oneLine(item.element.getAttribute('placeholder') ?? '');
  const testid = item.element.getAttribute('data-testid');
  const text = textOf(reading, item);
  const parts: TargetPart[] = [];
  if (name) parts.push({ by: 'role', role, name: matchOf(name) });
  else if (label) parts.push({ by: 'label', match: matchOf(label) });
  if (placeholder) parts.push({ by: 'placeholder', match: matchOf(placeholder) });
  if (testid) parts.push({ by: 'testid', value: testid });
  if (!name && text && item.value === undefined) {
    const match = matchOf(text);
    parts.push(known ? { by: 'role', role, has: [match.text] } : { by: 'text', match });
  }
  if (known && !name.match(/[\p{L}\d]/u) && !text && item.value === undefined) {
    const icons = iconsOf(reading, item).filter((icon) => !PLAIN_ICON_WORD.test(icon) && !/^tw-|\d\d/.test(icon));
    parts.push(...icons.slice(0, 2).map((icon): TargetPart => ({ by: 'role', role, icon })));
  }
  const bare: TargetPart = known ? { by: 'role', role } : { by: 'css', value: item.element.localName };
  // A field's classes often follow its state.
  const css = cssParts(item).filter((part) => !(FIELDS.has(role) && part.by === 'css' && part.value.startsWith('.')));
  return [parts, [...css, bare]];
}

/** Pieces of a record's text that may tell it from the others. Words last longer than numbers. */
function keysOf(reading: Reading, item: Item): string[] {
  const texts = [item, ...inside(reading, item).slice(0, 60)]
    .flatMap(({ children }) => children.flatMap((child) => (isItem(child) ? [] : oneLine(child.drawn))))
    .filter((text) => /[\p{L}\d]/u.test(text))
    .map((text) => matchOf(text).text);
  const words = texts.filter((text) => /\p{L}/u.test(text));
  return [...words.slice(0, 4), ...words.slice(4).slice(-4), ...texts.slice(0, 2), matchOf(textOf(reading, item)).text];
}

/** The ways to name an item as the place of another. */
export function scopeParts(reading: Reading, item: Item): TargetPart[] {
  const role = roleOf(item);
  const having = (part: TargetPart) =>
    keysOf(reading, item)
      .filter(Boolean)
      .map((key) => ({ ...part, has: [key] }));
  if (RECORDS.includes(role)) return having({ by: 'role', role });
  const testid = item.element.getAttribute('data-testid');
  const name = PLACES.includes(role) ? nameOf(reading, item) : '';
  const parts: TargetPart[] = [];
  if (name) parts.push({ by: 'role', role, name: matchOf(name) });
  if (PLACES.includes(role)) parts.push({ by: 'role', role });
  if (testid) parts.push({ by: 'testid', value: testid });
  const css = cssParts(item);
  const [first] = item.element.classList;
  const isTwin = (other: Element | null) => first && !GENERATED.test(first) && other?.classList.contains(first);
  const repeated = isTwin(item.element.previousElementSibling) || isTwin(item.element.nextElementSibling);
  if (repeated) parts.push(...having({ by: 'css', value: `.${CSS.escape(first ?? '')}` }));
  return [...parts, ...css.filter((part) => part.by === 'css' && part.value.startsWith('#'))];
}

/** A text target finds the innermost element with that text, which stands for the item as well. */
const means = (item: Item, found: Item, target: Target): boolean =>
  found === item || (target.at(-1)?.by === 'text' && contains(item, found));

export function pointsAt(reading: Reading, target: Target, item: Item): boolean {
  const [first, second] = resolve(reading, target, usable);
  return first !== undefined && !second && means(item, first, target);
}

/** A target that matches this item and no other. With `scope` it starts there. Position is the last resort. */
export function uniqueTarget(reading: Reading, item: Item, scope: Target = []): Target {
  const [telling, technical] = ownParts(reading, item);
  const works = (target: Target) => pointsAt(reading, target, item);
  const alone = (parts: TargetPart[]) => parts.map((part) => [...scope, part]).find(works);
  const placed = (parts: TargetPart[]) => {
    for (const outer of scope.length > 0 || parts.length === 0 ? [] : ancestors(item)) {
      const targets = scopeParts(reading, outer).flatMap((place) => parts.map((part) => [place, part]));
      const found = targets.find(works);
      if (found) return found;
    }
    return undefined;
  };
  const unique = alone(telling) ?? placed(telling.slice(0, 1)) ?? alone(technical) ?? placed(technical.slice(-1));
  if (unique) return unique;
  for (const part of [...telling, ...technical.slice(-1)]) {
    const place = resolve(reading, [...scope, part], usable).findIndex((found) => means(item, found, [part]));
    if (place >= 0) return [...scope, { ...part, nth: place + 1 }];
  }
  return [...scope, ...technical.slice(0, 1)];
}

/** The CSS selector of a frame's element. */
export function frameSelector(reading: Reading, item: Item): string {
  const { element } = item;
  const by = (name: string) => {
    const value = element.getAttribute(name);
    return value && !/['\\\n]/.test(value) ? [`${element.localName}[${name}='${value}']`] : [];
  };
  const path = [item, ...ancestors(item)]
    .slice(0, -2)
    .reverse()
    .map(({ element: step }) => {
      const place = [...(step.parentNode?.children ?? [])].indexOf(step) + 1;
      return `${step.localName}:nth-child(${place})`;
    });
  const own = cssParts(item).flatMap((part) => (part.by === 'css' ? part.value : []));
  const selectors = [...own, ...by('title'), element.localName, ...by('src')];
  return selectors.find((value) => pointsAt(reading, [{ by: 'frame', value }], item)) ?? path.join(' > ');
}
