import { oneLine } from '../../../support/text.ts';
import { type Box, contentClip, isClippedAway, isVisibleBox, pageBox, showsIn, viewportBox } from './boxes.ts';

// One pass over the page as it is drawn: through open shadow roots and slots, noting what a person can see.

export interface Item {
  element: Element;
  parent?: Item;
  children: (Item | Words)[];
  /** Its place in `Reading.items`; its descendants follow it, up to `end`. */
  index: number;
  end: number;
  /** Its drawn text is this stretch of `Reading.drawn`. */
  from: number;
  to: number;
  /** Why nobody can see it, and the item that is the cause: itself or one around it. */
  hidden?: { why: string; by: Item };
  /** Not even a screen reader would read it. */
  unrendered: boolean;
  block: boolean;
  /** The pointer turns into a hand here, and not around it. */
  pointer: boolean;
  /** Its children stand side by side, although each is a block. */
  row?: boolean;
  value?: string;
  checked?: boolean;
  role?: string;
  name?: string;
}

/** A text node. `drawn` is empty where it cannot be seen. */
export interface Words {
  source: string;
  drawn: string;
}

export interface Reading {
  items: Item[];
  byElement: Map<Element, Item>;
  drawn: string;
}

interface Surroundings {
  clip: Box;
  /** The clip that reaches an absolutely positioned element. */
  positionedClip: Box;
  /** Whether a transform around it makes a fixed element move with the page. */
  transformed: boolean;
  cursor: string;
  /** What hides everything here, whatever its own style. */
  veil?: Item['hidden'];
  /** Nothing here has a box. */
  boxless: boolean;
}

const UNREAD = new Set(['head', 'script', 'style', 'template', 'noscript']);
const OPAQUE = new Set(['textarea', 'iframe', 'canvas', 'video', 'audio', 'object', 'progress', 'meter']);
const HANDS = new Set(['pointer', 'move', 'grab']);
const range = document.createRange();

export const isItem = (child: Item | Words): child is Item => 'element' in child;
export const textOf = (reading: Reading, item: Item): string => oneLine(reading.drawn.slice(item.from, item.to));
export const inside = (reading: Reading, item: Item): Item[] => reading.items.slice(item.index + 1, item.end);
export const contains = (outer: Item, item: Item): boolean => outer.index <= item.index && item.index < outer.end;

export function ancestors(item: Item): Item[] {
  const found: Item[] = [];
  for (let next = item.parent; next; next = next.parent) found.push(next);
  return found;
}

/** An element and those around it as drawn, the innermost first. */
export function lineage(start: Element | null): Element[] {
  const found: Element[] = [];
  for (let next = start; next; ) {
    found.push(next);
    next = next.assignedSlot ?? next.parentElement ?? (next.parentNode as ShadowRoot | null)?.host ?? null;
  }
  return found;
}

function drawnChildren(element: Element): Iterable<Node> {
  if (element.shadowRoot) return element.shadowRoot.childNodes;
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  return assigned.length > 0 ? assigned : element.childNodes;
}

function transformText(text: string, how: string): string {
  if (how === 'uppercase') return text.toUpperCase();
  if (how === 'lowercase') return text.toLowerCase();
  return how === 'capitalize' ? text.replace(/(?<=^|\s)\p{Ll}/gu, (letter) => letter.toUpperCase()) : text;
}

/** The text that the browser draws for a control. What a person typed is a value, and no text. */
function captionOf(element: Element): string {
  if (element instanceof HTMLSelectElement && !element.multiple && element.size <= 1) {
    return element.selectedOptions[0]?.label ?? '';
  }
  if (element instanceof HTMLOptionElement) return element.label;
  const button = element instanceof HTMLInputElement && ['button', 'submit', 'reset'].includes(element.type);
  return button ? element.value : '';
}

class Reader {
  readonly reading: Reading = { items: [], byElement: new Map(), drawn: '' };
  readonly page = pageBox();

  constructor(private readonly fadingIn: boolean) {}

  visit(element: Element, parent: Item | undefined, around: Surroundings): Item {
    const { items, byElement, drawn } = this.reading;
    const item: Item = {
      element,
      parent,
      children: [],
      index: items.length,
      end: 0,
      from: drawn.length,
      to: 0,
      hidden: around.veil,
      unrendered: around.boxless,
      block: false,
      pointer: false,
    };
    items.push(item);
    byElement.set(element, item);
    if (element.localName === 'input' || element.localName === 'textarea' || element.localName === 'select') {
      ({ value: item.value, checked: item.checked } = element as HTMLInputElement);
    }
    if (around.boxless) this.visitChildren(item, around);
    else this.measure(item, around);
    item.end = items.length;
    item.to = this.reading.drawn.length;
    return item;
  }

  private measure(item: Item, around: Surroundings): void {
    const { element } = item;
    const style = getComputedStyle(element);
    const display = style.display;
    if (display === 'none' || (display !== 'contents' && !element.checkVisibility())) {
      item.hidden = { why: display === 'none' ? 'display: none' : 'folded away', by: item };
      item.unrendered = true;
      this.visitChildren(item, { ...around, veil: item.hidden, boxless: true });
      return;
    }
    const box = element.getBoundingClientRect();
    const position = style.position;
    const clip = this.clipOf(element, position, around);
    const within = this.surroundings(item, style, box, clip, around);
    item.block = display !== 'contents' && (display !== 'inline' || element.localName === 'br');
    item.pointer = HANDS.has(within.cursor) && around.cursor !== within.cursor;
    item.row = display.endsWith('flex') && style.flexDirection.startsWith('row');
    item.unrendered = style.visibility !== 'visible';
    item.hidden = within.veil;
    if (item.unrendered)
      item.hidden ??= item.parent?.unrendered ? item.parent.hidden : { why: 'visibility: hidden', by: item };

    const gap = item.block ? ' ' : '';
    this.reading.drawn += gap + (item.hidden || !showsIn(box, clip) ? '' : captionOf(element));
    const shows = this.visitChildren(item, within, item.hidden ? undefined : style);
    this.reading.drawn += gap;
    if (shows && !within.veil) item.hidden = undefined;
    else if (!showsIn(box, clip)) item.hidden ??= { why: isVisibleBox(box) ? 'out of sight' : 'no size', by: item };
  }

  private clipOf(element: Element, position: string, around: Surroundings): Box {
    if (position !== 'fixed' && position !== 'absolute') return around.clip;
    const onTop = element.matches(':modal, :popover-open');
    if (position === 'fixed' && (onTop || !around.transformed)) return viewportBox();
    return onTop ? this.page : around.positionedClip;
  }

  private surroundings(
    item: Item,
    style: CSSStyleDeclaration,
    box: Box,
    clip: Box,
    around: Surroundings,
  ): Surroundings {
    const { element } = item;
    // The overflow of these two belongs to the viewport.
    const whole = element === document.documentElement || element === document.body;
    const inner = whole || ['inline', 'contents'].includes(style.display) ? clip : contentClip(style, box, clip);
    const positioned = style.position !== 'static';
    const transformed = style.transform !== 'none';
    let veil = around.veil;
    if (style.opacity === '0' && !(this.fadingIn && element.getAnimations().length > 0)) {
      veil ??= { why: 'opacity: 0', by: item };
    } else if (positioned && isClippedAway(style)) veil ??= { why: 'clipped away', by: item };
    return {
      clip: inner,
      positionedClip: positioned || transformed ? inner : around.positionedClip,
      transformed: transformed || around.transformed,
      cursor: style.cursor,
      veil,
      boxless: false,
    };
  }

  /** Whether anything inside can be seen. Without a style, no text directly inside can. */
  private visitChildren(item: Item, within: Surroundings, style?: CSSStyleDeclaration): boolean {
    const { element } = item;
    if (OPAQUE.has(element.localName)) return false;
    const folded = element instanceof HTMLOptionElement || (element instanceof HTMLDetailsElement && !element.open);
    let shows = false;
    for (const node of drawnChildren(element)) {
      if (node.nodeType === Node.TEXT_NODE) {
        const source = (node as Text).data;
        const drawn = style && !folded ? this.draw(node as Text, style, within.clip) : '';
        item.children.push({ source, drawn });
        this.reading.drawn += drawn;
        shows ||= drawn !== '' && drawn !== ' ';
      } else if (node.nodeType === Node.ELEMENT_NODE && !UNREAD.has((node as Element).localName)) {
        const child = this.visit(node as Element, item, within);
        item.children.push(child);
        shows ||= !child.hidden;
      }
    }
    return shows;
  }

  private draw(node: Text, style: CSSStyleDeclaration, clip: Box): string {
    if (!node.data.trim()) return node.data ? ' ' : '';
    range.selectNodeContents(node);
    if (!showsIn(range.getBoundingClientRect(), clip) || style.contentVisibility === 'hidden') return '';
    return transformText(node.data.replace(/[\u200b\u00ad]/g, ''), style.textTransform);
  }
}

/** With `fadingIn`, what is still fully transparent at the start of its animation counts as seen. */
export function read(fadingIn = false): Reading {
  if (!document.documentElement) return { items: [], byElement: new Map(), drawn: '' };
  const reader = new Reader(fadingIn);
  const { page } = reader;
  const around = { clip: page, positionedClip: page, transformed: false, cursor: 'auto', boxless: false };
  reader.visit(document.documentElement, undefined, around);
  range.setStart(document, 0);
  range.collapse(true);
  return reader.reading;
}
