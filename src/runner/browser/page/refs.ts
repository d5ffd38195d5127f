// Refs live in their document and end with it. The driver numbers them, so that none is ever used twice.

const elements = new Map<string, WeakRef<Element>>();
const refs = new WeakMap<Element, string>();
let next = 1;

export function numberRefsFrom(first: number): void {
  next = first;
}

export const nextRef = (): number => next;

export function refOf(element: Element): string {
  const ref = refs.get(element) ?? `e${next++}`;
  refs.set(element, ref);
  elements.set(ref, new WeakRef(element));
  return ref;
}

export const elementOfRef = (ref: string): Element | undefined => elements.get(ref)?.deref();
