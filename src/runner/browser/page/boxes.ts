export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export const EVERYWHERE: Box = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };

export const viewportBox = (): Box => ({ left: 0, top: 0, right: innerWidth, bottom: innerHeight });

export const intersection = (a: Box, b: Box): Box => ({
  left: Math.max(a.left, b.left),
  top: Math.max(a.top, b.top),
  right: Math.min(a.right, b.right),
  bottom: Math.min(a.bottom, b.bottom),
});

/** A single pixel is how text is kept for screen readers only. */
export function isVisibleBox({ left, top, right, bottom }: Box): boolean {
  const [width, height] = [right - left, bottom - top];
  return width > 0 && height > 0 && (width > 1 || height > 1);
}

export const showsIn = (box: Box, clip: Box): boolean => isVisibleBox(intersection(box, clip));

/** Where a person can scroll to. */
export function pageBox(): Box {
  const leftward = getComputedStyle(document.body ?? document.documentElement).direction === 'rtl';
  return { ...EVERYWHERE, left: leftward ? -Infinity : -scrollX, top: -scrollY };
}

/** The part of the page in which an element's content can show, given that of the element itself. */
export function contentClip(style: CSSStyleDeclaration, box: Box, clip: Box): Box {
  const overflow = style.overflow;
  if (overflow === 'visible') return clip;
  const [across = '', down = across] = overflow.split(' ');
  const [left, right] = axis(across, [box.left, box.right], [clip.left, clip.right]);
  const [top, bottom] = axis(down, [box.top, box.bottom], [clip.top, clip.bottom]);
  return { left, top, right, bottom };
}

type Span = [number, number];

function axis(overflow: string, own: Span, outer: Span): Span {
  if (overflow === 'visible') return outer;
  const shared: Span = [Math.max(own[0], outer[0]), Math.min(own[1], outer[1])];
  const scrolls = overflow === 'auto' || overflow === 'scroll';
  return scrolls && shared[1] - shared[0] > 1 ? [-Infinity, Infinity] : shared;
}

export const isClippedAway = (style: CSSStyleDeclaration): boolean =>
  /^(inset\((50|100)%\)|circle\(0(px|%)?[ )])/.test(style.clipPath) ||
  /^rect\(([01]px,? ?){4}\)$/.test(style.getPropertyValue('clip'));
