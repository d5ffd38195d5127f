import { cause, currentAction } from './cause.ts';
import { post } from './notes.ts';
import { notice } from './wrap.ts';

const DECORATION = /focus|hover|ripple|waves/i;

const effective = new Set<number>();
/** The value that each attribute had before the current action changed it. */
let originals = new Map<Element, Map<string, string | null>>();

function credit(action: number): void {
  if (effective.has(action)) return;
  effective.add(action);
  if (action > 0) post({ kind: 'effect', action });
}

/** The running code has caused something. */
export function markEffect(action: number = cause().action): void {
  if (!cause().passive) credit(action);
}

export const hadEffect = (action: number): boolean => effective.has(action);

export function forgetAttributes(): void {
  originals = new Map();
}

export function attributeBefore(element: Element, name: string): string | null {
  const changed = originals.get(element);
  return changed?.has(name) ? (changed.get(name) ?? null) : element.getAttribute(name);
}

export const wasRestyled = (element: Element): boolean => originals.has(element);

function isDecoration(node: Node): boolean {
  const element = node instanceof Element ? node : node.parentElement;
  if (!element || element.matches('style, script')) return true;
  if (element.textContent?.trim()) return false;
  return element.closest('[class*="ripple" i], [class*="waves" i]:not(button, a)') !== null;
}

/** An empty box that is laid over the control which was pressed. */
const isRipple = (node: Node): boolean =>
  node instanceof HTMLElement &&
  node.matches(':is(button, a, [role=button]) :is(span, div):empty') &&
  getComputedStyle(node).position === 'absolute';

const markup = (nodes: Node[]): string =>
  nodes.map((node) => (node instanceof Element ? node.outerHTML : node.textContent)).join('');

const plainClasses = (value: string | null): string =>
  (value ?? '')
    .split(/\s+/)
    .filter((name) => name && !DECORATION.test(name))
    .sort()
    .join(' ');

function changesAttribute(element: Element, name: string, old: string | null): boolean {
  const value = element.getAttribute(name);
  if (name === 'class') return plainClasses(old) !== plainClasses(value);
  return old !== value && !DECORATION.test(name) && !isDecoration(element) && !isRipple(element);
}

const ripples = new WeakSet<Node>();

function changesPage(record: MutationRecord): boolean {
  const { target, attributeName, oldValue } = record;
  if (record.type === 'characterData') return oldValue !== target.textContent;
  if (attributeName) return changesAttribute(target as Element, attributeName, oldValue);
  for (const node of record.addedNodes) if (isRipple(node)) ripples.add(node);
  const matters = (node: Node) => !ripples.has(node) && !(node instanceof Element && isDecoration(node));
  const [added, removed] = [[...record.addedNodes].filter(matters), [...record.removedNodes].filter(matters)];
  return added.length !== removed.length || markup(added) !== markup(removed);
}

const changesElements = ({ attributeName, addedNodes, removedNodes }: MutationRecord): boolean =>
  attributeName !== null || [...addedNodes, ...removedNodes].some((node) => node instanceof Element);

export function judgeMutations(records: MutationRecord[]): void {
  const { action, shared } = cause();
  // Text alone is what a clock or polling changes, so it does not speak for the click.
  if (shared && records.some((record) => changesElements(record) && changesPage(record))) credit(shared);
  if (action <= 0) return;
  if (!effective.has(action) && records.some(changesPage)) markEffect(action);
  if (action !== currentAction()) return;
  for (const { target, attributeName, oldValue } of records) {
    if (!attributeName) continue;
    const changed = originals.get(target as Element) ?? new Map<string, string | null>();
    if (!changed.has(attributeName)) changed.set(attributeName, oldValue);
    originals.set(target as Element, changed);
  }
}

function noticeSetter(owner: object, name: string): void {
  const { get, set } = Object.getOwnPropertyDescriptor(owner, name) ?? {};
  if (!get || !set) return;
  Object.defineProperty(owner, name, {
    set(value) {
      const unknown = cause().action > 0 && !effective.has(cause().action);
      const old = unknown ? get.call(this) : undefined;
      set.call(this, value);
      if (unknown && get.call(this) !== old) markEffect();
    },
  });
}

/** Effects that leave no trace in the document's tree. */
export function watchEffects(): void {
  const mark = () => markEffect();
  notice(Storage.prototype, ['setItem', 'removeItem', 'clear'], mark);
  notice(IDBObjectStore.prototype, ['add', 'put', 'delete', 'clear'], mark);
  notice(window.Clipboard?.prototype, ['write', 'writeText'], mark);
  notice(Document.prototype, ['execCommand'], mark);
  notice(HTMLElement.prototype, ['click'], mark);
  notice(window, ['open', 'print', 'close'], mark);
  notice(HTMLMediaElement.prototype, ['play', 'pause'], mark);
  notice(CanvasRenderingContext2D.prototype, ['clearRect', 'fillRect', 'stroke', 'fill', 'drawImage'], mark);
  notice(HTMLInputElement.prototype, ['showPicker', 'stepUp', 'stepDown'], mark);
  for (const name of ['value', 'checked']) noticeSetter(HTMLInputElement.prototype, name);
  for (const name of ['value', 'selectedIndex']) noticeSetter(HTMLSelectElement.prototype, name);
  noticeSetter(HTMLTextAreaElement.prototype, 'value');
  noticeSetter(Document.prototype, 'cookie');
  for (const type of ['input', 'reset', 'beforetoggle', 'fullscreenchange']) addEventListener(type, mark, true);
}
