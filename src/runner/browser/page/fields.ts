import { oneLine } from '../../../support/text.ts';
import type { Obstacle, Purpose } from './protocol.ts';
import { lineage } from './reading.ts';
import { checkedOf, focusedElement, isReadOnly } from './states.ts';

const NOT_TYPED = ['button', 'checkbox', 'file', 'image', 'radio', 'reset', 'submit'];
/** Inputs that a person sets with a picker or a thumb. */
const PICKED = ['color', 'date', 'datetime-local', 'month', 'range', 'time', 'week'];

const isField = (element: Element): element is HTMLInputElement | HTMLTextAreaElement =>
  element instanceof HTMLTextAreaElement || (element instanceof HTMLInputElement && !NOT_TYPED.includes(element.type));

export function unfitFor(element: Element, purpose: Purpose): Obstacle | undefined {
  const refuse = (problem: string) => ({ problem, final: true });
  if (purpose === 'check' && checkedOf(element) === null) return refuse('is no checkbox, radio button or switch');
  if (purpose === 'select' && !element.matches('select'))
    return refuse('is no <select>: click it, then click the option');
  if (purpose !== 'write') return undefined;
  if (isReadOnly(element)) return { problem: 'is read-only' };
  if (element.matches('select')) return refuse('is a <select>: use select');
  return isField(element) || (element as HTMLElement).isContentEditable ? undefined : { problem: 'takes no text' };
}

function announce(element: Element): void {
  element.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  element.dispatchEvent(new Event('change', { bubbles: true }));
}

/** Focuses an element. Where it did not have the focus, typing goes on at the end of its text. */
export function focus(element: Element): boolean {
  const holds = () =>
    lineage(focusedElement()).includes(element) || lineage(element).includes(focusedElement() as Element);
  if (element === focusedElement()) return true;
  // A paragraph in an editor has the focus through its editor.
  const editor = lineage(element).findLast((outer) => (outer as HTMLElement).isContentEditable);
  ((isField(element) ? element : (editor ?? element)) as HTMLElement).focus();
  if (element === focusedElement() && element.matches(':read-write'))
    getSelection()?.modify('move', 'forward', 'documentboundary');
  return holds() && (focusedElement() !== document.body || [element, editor].includes(document.body));
}

/** Sets a picked value, or selects a field's text for the keyboard to replace. */
export function prepareFill(element: Element, text: string): 'set' | 'selected' | Obstacle {
  if (element instanceof HTMLInputElement && (PICKED.includes(element.type) || element.type === 'number')) {
    const trial = element.cloneNode() as HTMLInputElement;
    trial.value = text;
    if (element.type === 'range' ? Number(trial.value) !== Number(text) : text && !trial.value) {
      return { problem: `is a ${element.type} field, which does not take this value`, final: true };
    }
  }
  if (!focus(element)) return { problem: 'cannot take the focus' };
  if (element instanceof HTMLInputElement && PICKED.includes(element.type)) {
    // Frameworks hide a value that is set through the element's own property from their listeners.
    Reflect.set(HTMLInputElement.prototype, 'value', text, element);
    announce(element);
    return 'set';
  }
  if (isField(element)) element.select();
  else getSelection()?.selectAllChildren(element);
  return 'selected';
}

/** Chooses options by their label, or else by their value. */
export function choose(select: HTMLSelectElement, wanted: string[]): Obstacle | undefined {
  if (wanted.length > 1 && !select.multiple) return { problem: 'takes only one option', final: true };
  const options = [...select.options];
  const chosen: HTMLOptionElement[] = [];
  for (const text of wanted) {
    const labelled = options.filter((option) => oneLine(option.label) === oneLine(text));
    const [option, twin] = labelled.length > 0 ? labelled : options.filter(({ value }) => value === text);
    if (!option)
      return {
        problem: `has no option "${text}"; it has ${options
          .slice(0, 20)
          .map(({ label }) => `"${label}"`)
          .join(', ')}`,
      };
    if (twin && twin.value !== option.value) return { problem: `has two options "${text}"; name one by its value` };
    if (option.matches(':disabled')) return { problem: `has the option "${text}" disabled` };
    chosen.push(option);
  }
  select.focus();
  for (const option of options) option.selected = chosen.includes(option);
  announce(select);
  return undefined;
}

/** Brings an element into view. With a position, scrolls its own content that far down. */
export function scroll(element: Element, at: string | undefined): void {
  const page = element === document.body || element === document.documentElement;
  if (!page) element.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
  if (!at) return;
  const part = Number.parseFloat(at) / 100;
  const box = page ? (document.scrollingElement ?? element) : element;
  const room = box.scrollHeight - box.clientHeight;
  const { top, height } = element.getBoundingClientRect();
  if (room > 1) box.scrollTo({ top: room * part, behavior: 'instant' });
  else scrollBy({ top: top + height * part - innerHeight / 2, behavior: 'instant' });
}
