import type { Target } from '../../../scenario/target.ts';
import { beginAction } from './cause.ts';
import { forgetAttributes } from './effects.ts';
import { absence, ambiguity, inWords } from './explain.ts';
import { unfitFor } from './fields.ts';
import { arm } from './guard.ts';
import { history, restartHistory } from './history.ts';
import { flushMutations, observe, restless } from './mutations.ts';
import { watch } from './notes.ts';
import { captions, elementAt, middleOf, pointOn } from './pointing.ts';
import type { Aim, AimRequest, Obstacle, Point, Purpose } from './protocol.ts';
import { ancestors, type Item, lineage, type Reading, read, textOf } from './reading.ts';
import { anything, resolve } from './resolve.ts';
import { roleOf } from './roles.ts';
import { noteScrolling } from './scrolling.ts';
import { checkedOf, isDisabled } from './states.ts';
import { setSubject } from './subject.ts';
import { showsOnHover, standIn, usable } from './usable.ts';
import { forgetInvalid } from './validation.ts';
import { animated, animations } from './work.ts';

const MOVES = /transform|translate|scale|rotate|top|left|right|bottom|margin|width|height|inset/i;

export function begin(action: number, reading: Reading = read(), element: Element | null = null): void {
  flushMutations();
  // A root that came with the HTML was never attached by a script.
  for (const item of reading.items) if (item.element.shadowRoot) observe(item.element.shadowRoot);
  beginAction(action);
  restartHistory(reading);
  forgetAttributes();
  forgetInvalid();
  noteScrolling(action, [...lineage(element), ...(document.scrollingElement ? [document.scrollingElement] : [])]);
}

/** Whether styles alone have brought something out since the action began, as a menu that opens on focus. */
export function revealed(): boolean {
  const { start } = history();
  if (!start) return false;
  return read().items.some(({ element, hidden }) => {
    const former = start.byElement.get(element);
    if (hidden || !former?.hidden || showsOnHover(former, start)) return false;
    return former.hidden.why !== 'out of sight' && !lineage(element).some((outer) => restless.has(outer));
  });
}

function isMoving(element: Element): boolean {
  const around = lineage(element);
  return animations().some((animation) => {
    const target = animated(animation);
    if (!target || !around.includes(target)) return false;
    return (animation.effect as KeyframeEffect).getKeyframes().some((frame) => MOVES.test(Object.keys(frame).join()));
  });
}

function hoverPoint(items: Item[]): Point | undefined {
  const item = items.find((candidate) => !candidate.hidden && candidate.parent?.parent);
  const point = item && pointOn(item.element);
  return point && 'x' in point ? point : undefined;
}

/** A script may draw a control only while the pointer is over its row. */
function missing(reading: Reading, { target, explain, purpose }: AimRequest): Obstacle {
  const hidden = resolve(reading, target, anything);
  const scopes = resolve(reading, target.slice(0, -1));
  const near = hidden.length === 1 && hidden[0] ? ancestors(hidden[0]) : scopes.length === 1 ? scopes : [];
  return explain ? absence(reading, target, purpose) : { problem: 'is not on the page', hover: hoverPoint(near) };
}

function coverOf(reading: Reading, cover: Element | null, item: Item): string {
  const top = cover && reading.byElement.get(cover);
  if (!top) return 'cannot be scrolled into view';
  const modal = document.querySelector(':modal');
  const dialog = [top, ...ancestors(top)].find((outer) => roleOf(outer).endsWith('dialog'));
  const named = dialog ?? (modal && reading.byElement.get(modal));
  if (!named && ancestors(item).includes(top)) return 'takes no pointer events';
  const id = top.element.id ? `#${top.element.id}` : [...top.element.classList].map((name) => `.${name}`).join('');
  const words = top.hidden || !textOf(reading, top) ? '' : ` (${inWords(reading, top)})`;
  return `is covered by ${named ? inWords(reading, named) : `${top.element.localName}${id}${words}`}`;
}

/** The one match of a target, or why there is not exactly one. */
export function only(reading: Reading, target: Target, explain = true, purpose: Purpose = 'hover'): Item | Obstacle {
  const matches = resolve(reading, target, usable);
  if (matches.length > 1) return explain ? ambiguity(reading, matches) : { problem: 'is ambiguous' };
  return matches[0] ?? missing(reading, { target, purpose, explain });
}

/** A label, or the text in one, stands for its control. */
function controlOf(reading: Reading, item: Item, { purpose }: AimRequest): Item {
  if (!['check', 'write', 'select', 'upload'].includes(purpose) || item.value !== undefined) return item;
  const control = checkedOf(item.element) === null ? item.element.closest('label')?.control : undefined;
  return (control && reading.byElement.get(control)) || item;
}

function reach(reading: Reading, item: Item, { purpose, at }: AimRequest): Point | Obstacle | undefined {
  const { element } = item;
  const substitute = standIn(item, reading);
  if (item.hidden && !substitute) return { problem: 'does not show on hover', hover: hoverPoint(ancestors(item)) };
  if (purpose === 'focus' || purpose === 'scroll' || (purpose === 'upload' && element.matches('[type=file]'))) return;
  if (purpose === 'drop') return middleOf(element);
  if (isMoving(element)) return { problem: 'keeps moving' };
  const own = item.unrendered ? undefined : pointOn(element, at);
  const point = substitute && !(own && 'x' in own) ? pointOn(substitute.element, at, element) : own;
  if (!point || 'x' in point) return point;
  return { problem: coverOf(reading, point.cover, item), hover: hoverPoint(ancestors(item).slice(0, 2)) };
}

/** Finds the target of an action, and makes sure that a person could use it. */
export function aim(request: AimRequest): Aim | Obstacle {
  const { target, purpose, action, explain = false } = request;
  watch();
  const reading = read();
  const found = only(reading, target, explain, purpose);
  setSubject('problem' in found ? undefined : found.element);
  if ('problem' in found) return found;
  const item = controlOf(reading, found, request);
  const { element } = item;
  setSubject(element);
  if (!['hover', 'scroll', 'drop'].includes(purpose) && isDisabled(element)) return { problem: 'is disabled' };
  const point = unfitFor(element, purpose) ?? reach(reading, item, request);
  if (point && 'problem' in point) return point;
  if (action !== undefined) begin(action, reading, element);
  const shape = request.press && point && captions(element, point) ? elementAt(point) : null;
  if (request.press) arm([element, standIn(item, reading)?.element ?? shape ?? element]);
  return {
    point: point ?? { x: 0, y: 0 },
    promises:
      !element.matches('[type=file]') &&
      [item, ...ancestors(item)].some((outer) => /^(button|link)$/.test(roleOf(outer))),
    checked: checkedOf(element) ?? undefined,
    radio: roleOf(item).endsWith('radio'),
    fileInput: element.matches('input[type=file]'),
  };
}
