import { distance } from 'fastest-levenshtein';
import { formatTarget } from '../../../scenario/format-target.ts';
import type { Target, TargetPart } from '../../../scenario/target.ts';
import { plural } from '../../../support/text.ts';
import { nameOf } from './names.ts';
import type { Obstacle, Purpose } from './protocol.ts';
import { type Item, isItem, type Reading, textOf } from './reading.ts';
import { anything, resolve } from './resolve.ts';
import { FIELDS, isControl, roleOf } from './roles.ts';
import { checkedOf } from './states.ts';
import { uniqueTarget } from './unique-target.ts';
import { showsOnHover, usable } from './usable.ts';

const MOST_LISTED = 8;
const MOST_CANDIDATES = 4;

export const inWords = (reading: Reading, item: Item): string => formatTarget(uniqueTarget(reading, item));

export const ambiguity = (reading: Reading, matches: Item[]): Obstacle => ({
  problem: `matches ${matches.length} elements`,
  candidates: matches.slice(0, MOST_LISTED).map((item) => inWords(reading, item)),
});

/** Says how many matches nobody can see, and why. Empty if there are none. */
export function hiddenMatches(reading: Reading, target: Target): string {
  const hidden = resolve(reading, target, anything).filter((item) => item.hidden);
  const reasons = hidden
    .slice(0, 20)
    .map((item) => (showsOnHover(item, reading) ? 'shows on hover' : item.hidden?.why));
  return hidden.length > 0
    ? `${plural(hidden.length, 'hidden match', 'hidden matches')}: ${[...new Set(reasons)].join(', ')}`
    : '';
}

function wordsOf(part: TargetPart): string {
  if (part.by === 'role') return part.name?.text ?? part.has?.[0] ?? part.icon ?? '';
  return 'match' in part ? part.match.text : 'value' in part ? part.value : '';
}

function likeness(wanted: string, found: string): number {
  const [a, b] = [wanted.toLowerCase(), found.toLowerCase().slice(0, 200)];
  if (!a || !b) return 0;
  const spelling = 1 - distance(a, b) / Math.max(a.length, b.length);
  const shared = a.split(' ').some((word) => word.length > 2 && b.includes(word));
  return Math.max(spelling, b.includes(a) ? 0.8 : 0, shared ? 0.5 + spelling / 4 : 0);
}

function score(reading: Reading, item: Item, part: TargetPart): number {
  const role = roleOf(item);
  const alike = part.by === 'role' ? role === part.role : /^(label|placeholder)$/.test(part.by) && FIELDS.has(role);
  const speaks = item.children.some((child) => !isItem(child) && child.drawn.trim());
  if (!alike && !isControl(item) && !speaks) return 0;
  if (!usable(item, reading) || (!alike && !isControl(item) && item.parent && isControl(item.parent))) return 0;
  const markup = 'value' in part ? [item.element.id, item.element.getAttribute('data-testid') ?? ''] : [];
  const texts = [nameOf(reading, item), textOf(reading, item), ...markup];
  const near = Math.max(...texts.map((text) => likeness(wordsOf(part), text)));
  return alike ? near + 0.45 : near > 0.55 ? near : 0;
}

/** The usable targets that are most like one without a match. */
function candidates(reading: Reading, target: Target): string[] {
  const broken = target.findIndex((_, index) => resolve(reading, target.slice(0, index + 1), usable).length === 0);
  const [part, last] = [target[broken], target.at(-1)];
  if (!part || !last) return [];
  const scopes = resolve(reading, target.slice(0, broken), usable);
  const near = (items: Item[], like: TargetPart) =>
    items
      .map((item) => ({ item, points: score(reading, item, like) }))
      .filter(({ points }) => points > 0)
      .sort((a, b) => b.points - a.points)
      .filter(({ points }, _, [best]) => points > (best?.points ?? 0) - 0.3)
      .slice(0, MOST_CANDIDATES)
      .map(({ item }) => item);
  const within =
    scopes.length > 0 ? scopes.flatMap(({ index, end }) => reading.items.slice(index, end)) : reading.items;
  const rest = target.slice(broken + 1);
  const repaired = near(within, part).map((item) => [...uniqueTarget(reading, item), ...rest]);
  const working = repaired.filter((candidate) => resolve(reading, candidate, usable).length === 1);
  const targets = working.length > 0 ? working : near(reading.items, last).map((item) => uniqueTarget(reading, item));
  return [...new Set(targets.map(formatTarget))];
}

const KINDS: Partial<Record<Purpose, (element: Element) => boolean>> = {
  write: (element) =>
    element.matches(
      'textarea, [contenteditable], input:not([type=checkbox], [type=radio], [type=submit], [type=file])',
    ),
  select: (element) => element.matches('select'),
  check: (element) => checkedOf(element) !== null,
  upload: (element) => element.matches('[type=file]'),
};

/** The controls on which the action would work. */
function ofKind(reading: Reading, purpose: Purpose): string[] {
  const fitting = reading.items.filter((item) => KINDS[purpose]?.(item.element) && usable(item, reading));
  return fitting.slice(0, MOST_LISTED).map((item) => inWords(reading, item));
}

export function absence(reading: Reading, target: Target, purpose: Purpose = 'hover'): Obstacle {
  const near = candidates(reading, target);
  const hidden = hiddenMatches(reading, target);
  return {
    problem: hidden ? `is not visible (${hidden})` : 'is not on the page',
    candidates: near.length > 0 ? near : ofKind(reading, purpose),
  };
}
