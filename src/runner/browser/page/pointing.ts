import { type Box, intersection, isVisibleBox, viewportBox } from './boxes.ts';
import type { Point } from './protocol.ts';
import { lineage } from './reading.ts';

/** Where to try, as parts of the width and height: the middle first. */
const SPOTS: Point[] = [0.5, 0.15, 0.85].flatMap((y) => [0.5, 0.15, 0.85].map((x) => ({ x, y })));

export function elementAt({ x, y }: Point): Element | null {
  let found = document.elementFromPoint(x, y);
  while (found?.shadowRoot) {
    const inner = found.shadowRoot.elementFromPoint(x, y);
    if (!inner || inner === found) break;
    found = inner;
  }
  return found;
}

/** Whether pressing the first element of `path` presses `element`. */
export function reaches(path: EventTarget[], element: Element): boolean {
  if (path.includes(element) || path.some((node) => node instanceof HTMLLabelElement && node.control === element))
    return true;
  // Text that is slotted into a component is hit as its host, and a part that takes no events as its control.
  const [hit] = path;
  if (!(hit instanceof Element) || !lineage(element).includes(hit)) return false;
  return hit.shadowRoot !== null || hit.matches('button, a, label, summary, [role=button]');
}

function boxesOf(element: Element): Box[] {
  const own = [...element.getClientRects()].filter(isVisibleBox);
  if (own.length > 0) return own;
  const range = document.createRange();
  range.selectNodeContents(element);
  return [...range.getClientRects()].filter(isVisibleBox);
}

/** `75%` is across; `75% 10%` is across and down. */
function spotOf(at: string): Point {
  const [x = 50, y = 50] = (at.match(/[\d.]+/g) ?? []).map(Number);
  return { x: x / 100, y: y / 100 };
}

function within(box: Box, spot: Point): Point {
  const along = (from: number, to: number, part: number) => Math.min(from + (to - from) * part, to - 0.5);
  return { x: along(box.left, box.right, spot.x), y: along(box.top, box.bottom, spot.y) };
}

function pointsOn(element: Element, at: string | undefined): Point[] {
  if (at) return [within(element.getBoundingClientRect(), spotOf(at))];
  const boxes = boxesOf(element).map((box) => intersection(box, viewportBox()));
  return boxes
    .filter(isVisibleBox)
    .slice(0, 3)
    .flatMap((box) => SPOTS.map((spot) => within(box, spot)));
}

/** A button inside a row or a card takes a click for itself. */
const isSideControl = (path: Element[], element: Element): boolean =>
  path.slice(0, Math.max(path.indexOf(element), 0)).some((inner) => inner.matches('a[href], button, input, select'));

/** Whether the element is the topmost thing drawn at a point. An animation changes its style and leaves no trace. */
function isOnTop(element: Element, point: Point): boolean {
  const solid = element.animate({ pointerEvents: ['auto', 'auto'] }, 1000);
  const top = elementAt(point);
  solid.cancel();
  return lineage(top).includes(element);
}

/** A caption that lets the pointer through to the shape which it names. A control that does so is switched off. */
export function captions(element: Element, point: Point): boolean {
  const around = lineage(element);
  const depth = around.findIndex((outer) => getComputedStyle(outer).pointerEvents !== 'none');
  if (
    depth < 1 ||
    around.slice(0, depth).some((part) => part.matches('a, button, input, select, textarea, label, [role]'))
  )
    return false;
  const hit = elementAt(point);
  if (!hit || !around[depth]?.contains(hit)) return false;
  return (!around.includes(hit) || getComputedStyle(hit).cursor === 'pointer') && isOnTop(element, point);
}

/** A point at which the pointer reaches the element, scrolling to it if need be; else what is in the way. */
export function pointOn(element: Element, at?: string, meant: Element = element): Point | { cover: Element | null } {
  let cover: Element | null = null;
  for (const block of [undefined, 'center', 'end', 'start'] as const) {
    if (block) element.scrollIntoView({ block, inline: 'nearest', behavior: 'instant' });
    let second: Point | undefined;
    for (const point of pointsOn(element, at)) {
      const path = lineage(elementAt(point));
      if (!reaches(path, element) && !reaches(path, meant) && !captions(element, point))
        cover ??= block ? (path[0] ?? null) : null;
      else if (element.localName === 'label' && !path.includes(meant) && isSideControl(path, element)) second ??= point;
      else return point;
    }
    if (second) return second;
  }
  return { cover };
}

/** Where to drop something. Whatever is being dragged may cover it. */
export function middleOf(element: Element): Point {
  const shown = () => intersection(element.getBoundingClientRect(), viewportBox());
  if (!isVisibleBox(shown())) element.scrollIntoView({ block: 'center', behavior: 'instant' });
  return within(shown(), { x: 0.5, y: 0.5 });
}
