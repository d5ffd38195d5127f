import { markEffect } from './effects.ts';

// A scroll event comes a frame late and names no cause, so positions are compared instead: the tool's own scrolling
// toward a target is over before they are noted.

const scrolled = new Set<Element>();
let positions = new Map<Element, string>();
let action = 0;

const positionOf = (element: Element): string => `${element.scrollLeft},${element.scrollTop}`;

/** Notes where everything stands as an action begins. `around` is what the tool may just have scrolled. */
export function noteScrolling(begun: number, around: Element[]): void {
  action = begun;
  for (const element of scrolled) if (!element.isConnected) scrolled.delete(element);
  positions = new Map([...scrolled, ...around].map((element) => [element, positionOf(element)]));
}

export function watchScrolling(): void {
  const compare = ({ target }: Event) => {
    const element = target instanceof Element ? target : document.scrollingElement;
    if (!element) return;
    scrolled.add(element);
    if (positionOf(element) !== (positions.get(element) ?? '0,0')) markEffect(action);
  };
  addEventListener('scroll', compare, { capture: true, passive: true });
}
