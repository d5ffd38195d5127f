import { intersection, isVisibleBox, viewportBox } from './boxes.ts';
import { lineage } from './reading.ts';

const flag = (element: Element, name: string): boolean | null =>
  element.hasAttribute(name) ? element.getAttribute(name) === 'true' : null;

const not = (state: boolean | null): boolean | null => (state === null ? null : !state);

/** Null for an element that cannot be checked. */
export function checkedOf(element: Element): boolean | null {
  if (element.matches('input[type=checkbox], input[type=radio]')) return (element as HTMLInputElement).checked;
  const role = element.getAttribute('role') ?? '';
  return flag(element, 'aria-checked') ?? (/^(menuitem)?(checkbox|radio)$|^switch$/.test(role) ? false : null);
}

export const isDisabled = (element: Element): boolean =>
  lineage(element).some((outer) => outer.matches(':disabled:not(fieldset), [aria-disabled=true]'));

export const isReadOnly = (element: Element): boolean => element.matches('[readonly], [aria-readonly=true]');

export function focusedElement(): Element | null {
  let element = document.activeElement;
  while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  return element;
}

export function fieldValue(element: Element): string | string[] | undefined {
  if (element instanceof HTMLSelectElement && element.multiple)
    return [...element.selectedOptions].map((one) => one.value);
  if (element instanceof HTMLInputElement && element.type === 'file') {
    return [...(element.files ?? [])].map((file) => file.name).join(', ');
  }
  if (element.matches('input, textarea, select, output, progress, meter'))
    return String((element as HTMLInputElement).value);
  // biome-ignore lint/performance/useDomNodeTextContent: only the drawn text counts
  if (element instanceof HTMLElement && element.isContentEditable) return element.innerText.replace(/\n$/, '');
  return element.getAttribute('aria-valuenow') ?? undefined;
}

/** The part of an element that the boxes around it let through, without scrolling. */
function shownBox(element: Element, overflow: RegExp): ReturnType<typeof intersection> {
  let box = intersection(element.getBoundingClientRect(), element.getBoundingClientRect());
  for (const outer of lineage(element).slice(0, -2)) {
    const style = getComputedStyle(outer);
    if (overflow.test(style.overflow)) box = intersection(box, outer.getBoundingClientRect());
    if (style.position === 'fixed') break;
  }
  return box;
}

/** Some of its content is cut off, by its own box or by one around it. */
function isClipped(element: Element): boolean {
  const { overflowX, overflowY } = getComputedStyle(element);
  const cuts = (overflow: string) => /hidden|clip/.test(overflow);
  if (cuts(overflowX) && element.scrollWidth > element.clientWidth + 1) return true;
  if (cuts(overflowY) && element.scrollHeight > element.clientHeight + 1) return true;
  const { width, height } = element.getBoundingClientRect();
  const shown = shownBox(element, /^((hidden|clip|visible) )?(hidden|clip)$|^clip/);
  return shown.right - shown.left < width - 1 || shown.bottom - shown.top < height - 1;
}

function isInvalid(element: Element): boolean | null {
  const { validity } = element as Partial<HTMLInputElement>;
  return flag(element, 'aria-invalid') || (validity ? !validity.valid : flag(element, 'aria-invalid'));
}

function isExpanded(element: Element): boolean | null {
  const details = element.matches('summary') ? element.parentElement : element;
  return details instanceof HTMLDetailsElement ? details.open : flag(element, 'aria-expanded');
}

const STATES: Record<string, (element: Element) => boolean | null> = {
  checked: checkedOf,
  unchecked: (element) => not(checkedOf(element)),
  disabled: isDisabled,
  enabled: (element) => !isDisabled(element),
  focused: (element) => element === focusedElement() || element.matches(':focus'),
  'in-viewport': (element) => isVisibleBox(intersection(shownBox(element, /hidden|clip|auto|scroll/), viewportBox())),
  clipped: isClipped,
  visible: () => true,
  selected: (element) =>
    element instanceof HTMLOptionElement ? element.selected : flag(element, 'aria-selected') === true,
  expanded: isExpanded,
  collapsed: (element) => not(isExpanded(element)),
  pressed: (element) => flag(element, 'aria-pressed'),
  readonly: isReadOnly,
  editable: (element) => element.matches(':read-write, select') && !isDisabled(element) && !isReadOnly(element),
  required: (element) => element.matches(':required, [aria-required=true]'),
  invalid: isInvalid,
  valid: (element) => not(isInvalid(element)),
  // biome-ignore lint/performance/useDomNodeTextContent: only the drawn text counts
  empty: (element) => (fieldValue(element) ?? (element as HTMLElement).innerText?.trim() ?? '').length === 0,
};

/** Null where the element can have no such state. */
export const stateOf = (element: Element, state: string): boolean | null => STATES[state]?.(element) ?? null;
