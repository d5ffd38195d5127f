import { viewportBox } from './boxes.ts';
import { elementAt } from './pointing.ts';
import { type Item, lineage, type Reading, textOf } from './reading.ts';
import { roleOf } from './roles.ts';

/** What floats over the whole window. */
function backdrop(): Element | undefined {
  const { right, bottom } = viewportBox();
  const [first, second] = [elementAt({ x: 2, y: 2 }), elementAt({ x: right - 20, y: bottom - 20 })];
  if (!first || first !== second || first.matches('html, body')) return undefined;
  return ['fixed', 'absolute'].includes(getComputedStyle(first).position) ? first : undefined;
}

/** A tinted backdrop shows that the page is still behind it; an opaque one is the page. */
function isTinted(element: Element): boolean {
  const { backgroundColor, opacity } = getComputedStyle(element);
  return /[,/] 0\.\d+\)$/.test(backgroundColor) || Number(opacity) < 1;
}

/** The box on a backdrop, where no role calls it a dialog. */
function boxOn(reading: Reading, behind: Element): Item | undefined {
  const { right, bottom } = viewportBox();
  const around = lineage(behind);
  const hit = [0.5, 0.35, 0.2, 0.1]
    .map((part) => elementAt({ x: right / 2, y: bottom * part }))
    .find((element) => element && !around.includes(element));
  const box = lineage(hit ?? null).findLast((element) => !around.includes(element));
  const item = box && reading.byElement.get(box);
  return item && textOf(reading, item) ? item : undefined;
}

/** The dialog that keeps a person from using anything else. */
export function modalDialog(reading: Reading): Item | undefined {
  const behind = backdrop();
  const isModal = ({ element }: Item) =>
    element.matches(':modal, [aria-modal=true]') ||
    (behind !== undefined && (lineage(element).includes(behind) || !behind.textContent?.trim()));
  const dialog = reading.items.findLast((item) => !item.hidden && roleOf(item).endsWith('dialog') && isModal(item));
  return dialog ?? (behind && isTinted(behind) ? boxOn(reading, behind) : undefined);
}
