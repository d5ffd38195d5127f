export interface Facts {
  visible: boolean;
  /** A hidden input that a visible label stands for. */
  styled: boolean;
  /** It showed the same before the last action. */
  old: boolean;
  text: string;
  value?: string | string[];
  /** The label of the chosen option. */
  label?: string;
  attributes: Record<string, string>;
  styles: Record<string, string>;
  states: Record<string, boolean | undefined>;
}

export interface PageReader {
  /** Notes what shows, before an action. */
  remember(): void;
  showedBefore(text: string): boolean;
  factsOf(element: Element, styles?: string[]): Facts;
}

declare global {
  var pageReader: PageReader;
}

/** Runs in each page. It reads what is drawn: text that is transparent, clipped or out of reach does not count. */
export function installReader(): void {
  let before = { text: '', shown: new WeakMap<Element, string | null>() };
  const parentOf = (node: Element) => node.assignedSlot ?? node.parentElement ?? (node.parentNode as ShadowRoot)?.host;
  const childrenIn = (element: Element) => {
    const slotted = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
    return slotted.length > 0 ? slotted : [...(element.shadowRoot ?? element).childNodes];
  };
  /** The part of a box that the elements around it let through. */
  const cut = (box: DOMRect, inside: Element, overflow: RegExp) => {
    let { left, top, right, bottom } = box;
    let floating = false;
    for (let outer = inside; outer && outer !== document.body; outer = parentOf(outer)) {
      const style = getComputedStyle(outer);
      if (/^rect\((0|1)px/.test(style.clip) || /^inset\((50|100)%/.test(style.clipPath)) right = left;
      floating &&= style.position === 'static' && style.transform === 'none';
      if (!floating && style.display !== 'inline' && style.overflow.split(' ').every((one) => overflow.test(one))) {
        const edge = outer.getBoundingClientRect();
        [left, top] = [Math.max(left, edge.left), Math.max(top, edge.top)];
        [right, bottom] = [Math.min(right, edge.right), Math.min(bottom, edge.bottom)];
      }
      if (/auto|scroll/.test(style.overflow) && !overflow.test('scroll') && right > left && bottom > top) {
        ({ left, top, right, bottom } = outer.getBoundingClientRect());
      }
      floating ||= style.position === 'absolute';
      if (style.position === 'fixed') break;
    }
    return { left, top, right, bottom, width: right - left, height: bottom - top };
  };
  const isDrawn = (box: DOMRect, element: Element): boolean => {
    if (getComputedStyle(element).display === 'contents') return isDrawn(box, parentOf(element));
    if (!element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return false;
    const { right, bottom, width, height } = cut(box, element, /hidden|clip/);
    return width > 0 && height > 0 && width + height > 2 && right + scrollX > 0 && bottom + scrollY > 0;
  };
  const drawnText = (element: Element): string => {
    const { display, textTransform } = getComputedStyle(element);
    if (display === 'none' || element.matches('textarea, iframe, canvas, video, audio')) return '';
    if (element.matches('select, input')) {
      const { value, selectedOptions } = element as HTMLSelectElement;
      const caption = element.matches('[type=button], [type=submit], [type=reset]')
        ? value
        : selectedOptions?.[0]?.label;
      return isDrawn(element.getBoundingClientRect(), element) ? ` ${caption ?? ''} ` : '';
    }
    const pieces = childrenIn(element).map((node) => {
      if (node instanceof Element) return drawnText(node);
      if (!(node instanceof Text) || element.matches('details:not([open])')) return '';
      const range = document.createRange();
      range.selectNodeContents(node);
      if (node.data.trim() && !isDrawn(range.getBoundingClientRect(), element)) return '';
      if (textTransform === 'capitalize') return node.data.replace(/(?<=^|\s)\p{Ll}/gu, (one) => one.toUpperCase());
      return textTransform === 'uppercase'
        ? node.data.toUpperCase()
        : textTransform === 'lowercase'
          ? node.data.toLowerCase()
          : node.data;
    });
    return /^(inline|contents)$/.test(display) && !element.matches('br') ? pieces.join('') : ` ${pieces.join('')} `;
  };
  const isVisible = (element: Element): boolean =>
    isDrawn(element.getBoundingClientRect(), element) ||
    drawnText(element).trim() !== '' ||
    childrenIn(element).some((node) => node instanceof Element && isVisible(node));
  const valueIn = (element: HTMLElement) => {
    const { value, files, multiple, selectedOptions } = element as HTMLInputElement & HTMLSelectElement;
    if (files) return [...files].map((file) => file.name).join(', ');
    if (multiple && selectedOptions) return [...selectedOptions].map((option) => option.value);
    if (element.matches('input, textarea, select, output, progress, meter')) return String(value);
    // biome-ignore lint/performance/useDomNodeTextContent: line breaks are part of the value
    return element.isContentEditable ? element.innerText.replace(/\n$/, '') : (element.ariaValueNow ?? undefined);
  };
  const statesOf = (element: HTMLElement, text: string) => {
    const flag = (name: string) => (element.hasAttribute(name) ? element.getAttribute(name) === 'true' : undefined);
    const box = element.getBoundingClientRect();
    const [inView, unclipped] = [cut(box, element, /hidden|clip|auto|scroll/), cut(box, element, /hidden|clip/)];
    const { overflowX, overflowY } = getComputedStyle(element);
    const { validity, checked } = element as HTMLInputElement;
    const details = element.matches('summary') ? element.parentElement : element;
    const disabled = element.closest(':disabled:not(fieldset), [aria-disabled=true]') !== null;
    const readonly = element.matches('[readonly], [aria-readonly=true]');
    return {
      checked: element.matches('[type=checkbox], [type=radio]')
        ? checked
        : (flag('aria-checked') ?? (/checkbox|radio$|switch/.test(`${element.role}`) ? false : undefined)),
      disabled,
      readonly,
      visible: true,
      focused: element.matches(':focus'),
      'in-viewport':
        Math.min(inView.right, innerWidth) > Math.max(inView.left, 0) &&
        Math.min(inView.bottom, innerHeight) > Math.max(inView.top, 0),
      clipped:
        (/hidden|clip/.test(overflowX) && element.scrollWidth > element.clientWidth + 1) ||
        (/hidden|clip/.test(overflowY) && element.scrollHeight > element.clientHeight + 1) ||
        unclipped.width < box.width - 1 ||
        unclipped.height < box.height - 1,
      selected: element.matches('option:checked, [aria-selected=true]'),
      expanded: details instanceof HTMLDetailsElement ? details.open : flag('aria-expanded'),
      pressed: flag('aria-pressed'),
      editable: element.matches(':read-write, select') && !disabled && !readonly,
      required: element.matches(':required, [aria-required=true]'),
      invalid: flag('aria-invalid') || (validity ? !validity.valid : flag('aria-invalid')),
      empty: (valueIn(element) ?? text).length === 0,
    };
  };
  const oneSpace = (text: string) =>
    text
      .replace(/[\u200b\u00ad]/g, '')
      .replace(/\s+/g, ' ')
      .trim();
  globalThis.pageReader = {
    remember() {
      before = { text: '', shown: new WeakMap() };
      const visit = (root: Document | ShadowRoot) => {
        for (const element of root.querySelectorAll<HTMLElement>('*')) {
          if (element.shadowRoot) visit(element.shadowRoot);
          // biome-ignore lint/performance/useDomNodeTextContent: only rendered text counts
          if (element.parentNode === root) before.text += ` ${oneSpace(element.innerText ?? '')}`;
          if (element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) {
            before.shown.set(element, element.textContent);
          }
        }
      };
      visit(document);
    },
    showedBefore: (text) => !before.text || before.text.includes(oneSpace(text)),
    factsOf(element, styles = []) {
      const option = element instanceof HTMLOptionElement ? element : undefined;
      const text = oneSpace(option?.label ?? drawnText(element));
      const visible = isVisible(option?.closest('select') ?? element);
      const style = getComputedStyle(element);
      return {
        visible,
        styled: !visible && [...((element as HTMLInputElement).labels ?? [])].some(isVisible),
        old: before.shown.get(element) === element.textContent,
        text,
        value: valueIn(element as HTMLElement),
        label: (element as HTMLSelectElement).selectedOptions?.[0]?.label,
        attributes: Object.fromEntries([...element.attributes].map(({ name, value }) => [name, value])),
        styles: Object.fromEntries(styles.map((name) => [name, style.getPropertyValue(name)]).filter(([, one]) => one)),
        states: statesOf(element as HTMLElement, text),
      };
    },
  };
}
