import type { Item } from './reading.ts';

/** A message that passes, and so cannot show that something was stored. */
export const NOTICE =
  '[role=alert], [role=status], [aria-live=assertive], [class*="toast" i], [class*="snackbar" i], [class*="flash-" i], .flash';

const pairs = (text: string): Map<string, string> =>
  new Map(text.split(/\s+/).map((pair) => [pair.split(':')[0] ?? '', pair.split(':').at(-1) ?? '']));

const BY_TAG = pairs(`article aside:complementary blockquote button caption code datalist:listbox dd:definition
  del:deletion details:group dfn:term dialog dt:term em:emphasis fieldset:group figure form h1:heading h2:heading
  h3:heading h4:heading h5:heading h6:heading hr:separator html:document ins:insertion li:listitem main mark math
  menu:list meter nav:navigation ol:list optgroup:group option output:status p:paragraph progress:progressbar search
  strong sub:subscript summary:button sup:superscript table tbody:rowgroup textarea:textbox tfoot:rowgroup
  thead:rowgroup time tr:row ul:list`);

const BY_INPUT = pairs(`button submit:button reset:button image:button file:button checkbox radio range:slider
  number:spinbutton search:searchbox hidden:none`);

const words = (text: string): Set<string> => new Set(text.split(/\s+/));

export const FIELDS = words('textbox searchbox combobox listbox spinbutton slider checkbox radio switch');
export const CONTROLS = new Set([
  ...FIELDS,
  ...words('button link tab menuitem menuitemcheckbox menuitemradio option treeitem'),
]);
export const NAMED_BY_CONTENT = words(`button cell checkbox columnheader gridcell heading link menuitem menuitemcheckbox
  menuitemradio option radio row rowheader switch tab tooltip treeitem`);

function implicitRole(element: Element): string {
  const has = (name: string) => element.hasAttribute(name);
  switch (element.localName) {
    case 'a':
    case 'area':
      return has('href') ? 'link' : 'generic';
    case 'input':
      return BY_INPUT.get((element as HTMLInputElement).type) ?? (has('list') ? 'combobox' : 'textbox');
    case 'select':
      return has('multiple') || (element as HTMLSelectElement).size > 1 ? 'listbox' : 'combobox';
    case 'img':
      return element.getAttribute('alt') === '' && !has('title') ? 'presentation' : 'img';
    case 'svg':
      return 'img';
    case 'section':
      return has('aria-label') || has('aria-labelledby') ? 'region' : 'generic';
    case 'header':
    case 'footer':
      if (element.closest('article, aside, main, nav, section')) return 'generic';
      return element.localName === 'header' ? 'banner' : 'contentinfo';
    case 'td':
      return element.closest('table')?.matches('[role=grid], [role=treegrid]') ? 'gridcell' : 'cell';
    case 'th':
      return isRowHeader(element) ? 'rowheader' : 'columnheader';
    default:
      if (element.matches('[contenteditable]:not([contenteditable=false])')) return 'textbox';
      return BY_TAG.get(element.localName) ?? 'generic';
  }
}

function isRowHeader(cell: Element): boolean {
  const scope = cell.getAttribute('scope');
  return scope ? scope.startsWith('row') : !cell.closest('thead') && !!cell.parentElement?.querySelector(':scope > td');
}

export function roleOf(item: Item): string {
  if (item.role !== undefined) return item.role;
  const given = item.element.getAttribute('role')?.trim().toLowerCase().split(/\s+/)[0];
  const ignored =
    (given === 'none' || given === 'presentation') && item.element.matches('a[href], button, input, select');
  item.role = given && !ignored ? given.replace(/^image$/, 'img') : implicitRole(item.element);
  return item.role;
}

export const isControl = (item: Item): boolean => CONTROLS.has(roleOf(item));
