import { labelItems } from './names.ts';
import { ancestors, type Item, type Reading } from './reading.ts';
import type { Admits } from './resolve.ts';

// Two kinds of hidden control can be used all the same: one that shows on hover, and the input behind a styled control.

const hoverSelectors = new WeakMap<Reading, string[]>();

function revealing(rules: CSSRuleList, outer = ''): string[] {
  return [...rules].flatMap((rule): string[] => {
    if (rule instanceof CSSImportRule) return rule.styleSheet ? ofSheet(rule.styleSheet) : [];
    if (rule instanceof CSSMediaRule && !matchMedia(rule.conditionText).matches) return [];
    const styled = rule instanceof CSSStyleRule;
    const selector = styled ? rule.selectorText.replaceAll('&', `:is(${outer})`) : outer;
    const nested = (rule as CSSGroupingRule).cssRules;
    const inner = nested?.length ? revealing(nested, selector) : [];
    if (!selector.includes(':hover') || !('style' in rule)) return inner;
    const { display, visibility, opacity } = rule.style as CSSStyleDeclaration;
    const shows = (display && display !== 'none') || visibility === 'visible' || (opacity && opacity !== '0');
    return shows ? [selector.replace(/(?<!\\):hover/g, ':is(*)'), ...inner] : inner;
  });
}

function ofSheet(sheet: CSSStyleSheet): string[] {
  try {
    return revealing(sheet.cssRules);
  } catch {
    // A style sheet from another origin cannot be read.
    return [];
  }
}

function selectorsOf(reading: Reading): string[] {
  const known = hoverSelectors.get(reading);
  if (known) return known;
  const roots = [document, ...reading.items.flatMap(({ element }) => element.shadowRoot ?? [])];
  const sheets = new Set(roots.flatMap((root) => [...root.styleSheets, ...root.adoptedStyleSheets]));
  const selectors = [...new Set([...sheets].flatMap(ofSheet))];
  hoverSelectors.set(reading, selectors);
  return selectors;
}

export function showsOnHover(item: Item, reading: Reading): boolean {
  const cause = item.hidden?.by;
  if (!cause || !/^(display|visibility|opacity)/.test(item.hidden?.why ?? '')) return false;
  const around = cause.parent;
  if (around?.hidden && around.hidden.why !== 'no size') return false;
  return selectorsOf(reading).some((selector) => cause.element.matches(selector));
}

/** What a person sees and presses in place of a hidden input. */
export function standIn(item: Item, reading: Reading): Item | undefined {
  const { element, hidden } = item;
  if (!hidden || !element.matches('input:not([type=hidden]), select, textarea')) return undefined;
  const pressed = element.matches('[type=checkbox], [type=radio], [type=file], select');
  const label = labelItems(reading, item).find((candidate) => !candidate.hidden);
  if (pressed && label) return label;
  if (element.matches('[type=file]') && hidden.by === item) return ancestors(item).find((outer) => !outer.hidden);
  return item.unrendered
    ? undefined
    : ancestors(item)
        .slice(0, 2)
        .find((outer) => !outer.hidden && outer.parent?.parent);
}

/** For `state` and `value`. */
export const readable: Admits = (item, reading) => !item.hidden || standIn(item, reading) !== undefined;

/** For actions. */
export const usable: Admits = (item, reading) => readable(item, reading) || showsOnHover(item, reading);
