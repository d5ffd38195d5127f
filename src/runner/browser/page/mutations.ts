import { oneLine } from '../../../support/text.ts';
import { cause, currentAction } from './cause.ts';
import { judgeMutations } from './effects.ts';
import { glimpse, markChanged } from './history.ts';
import { post, wake } from './notes.ts';
import { NOTICE } from './roles.ts';
import { onInvalid } from './validation.ts';
import { wrap } from './wrap.ts';

const EVERYTHING = {
  subtree: true,
  childList: true,
  attributes: true,
  attributeOldValue: true,
  characterData: true,
  characterDataOldValue: true,
};

const observer = new MutationObserver(onMutations);
const observed = new WeakSet<Node>();
const roots = new Set<ShadowRoot>();
const lastAlert = new WeakMap<Element, string>();
let count = 0;

export const closedHosts = new WeakSet<Element>();
/** Elements that were last changed by something that nobody waits for. */
export const restless = new WeakSet<Node>();

/** Grows with each change that an action made. */
export const activity = (): number => count;

export function shadowRoots(): ShadowRoot[] {
  for (const root of roots) if (!root.host.isConnected) roots.delete(root);
  return [...roots];
}

export function observe(root: Document | ShadowRoot): void {
  if (root instanceof ShadowRoot && root.mode === 'open') roots.add(root);
  if (observed.has(root)) return;
  observer.observe(root, EVERYTHING);
  // This event does not leave a shadow root.
  if (root instanceof ShadowRoot) root.addEventListener('invalid', onInvalid, true);
  observed.add(root);
}

/** Handles the changes that were made in this task, without waiting for the observer's turn. */
export const flushMutations = (): void => onMutations(observer.takeRecords());

function reportAlerts(records: MutationRecord[]): void {
  const notices = new Set<Element>();
  for (const { target, addedNodes } of records) {
    const around = (target instanceof Element ? target : target.parentElement)?.closest(NOTICE);
    if (around) notices.add(around);
    for (const node of around ? [] : addedNodes) {
      const added = node instanceof Element && (node.matches(NOTICE) ? node : node.querySelector(NOTICE));
      if (added) notices.add(added);
    }
  }
  for (const element of notices) {
    const shown = element instanceof HTMLElement && element.checkVisibility({ visibilityProperty: true });
    // biome-ignore lint/performance/useDomNodeTextContent: only the drawn text counts
    const text = shown ? oneLine(element.innerText) : '';
    if (text && text !== lastAlert.get(element)) post({ kind: 'alert', text });
    lastAlert.set(element, text);
  }
}

function onMutations(records: MutationRecord[]): void {
  if (records.length === 0 || document.readyState === 'loading') return;
  const { action, late } = cause();
  judgeMutations(records);
  for (const { target, addedNodes } of records) {
    const added = [...addedNodes].filter((node) => node instanceof Element);
    for (const node of added.length > 0 ? added : [target]) restless[late ? 'add' : 'delete'](node);
    if (added.length > 0 || action === currentAction()) markChanged();
  }
  if (!late) count++;
  reportAlerts(records);
  wake();
}

export function watchMutations(): void {
  observe(document);
  wrap<Element>(Element.prototype, 'attachShadow', (call, args, host) => {
    const root: ShadowRoot = call(...args);
    if (root.mode === 'closed') closedHosts.add(host);
    observe(root);
    return root;
  });
  for (const type of ['animationend', 'transitionend']) addEventListener(type, wake, true);
  addEventListener('animationstart', () => glimpse(), true);
}
