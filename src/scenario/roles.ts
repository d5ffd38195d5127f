/** The roles of WAI-ARIA 1.2 that an element can have. */
export const ROLES: readonly string[] = `alert alertdialog application article banner blockquote button caption cell
  checkbox code columnheader combobox complementary contentinfo definition deletion dialog directory document emphasis
  feed figure form generic grid gridcell group heading img insertion link list listbox listitem log main mark marquee
  math menu menubar menuitem menuitemcheckbox menuitemradio meter navigation none note option paragraph presentation
  progressbar radio radiogroup region row rowgroup rowheader scrollbar search searchbox separator slider spinbutton
  status strong subscript superscript switch tab table tablist tabpanel term textbox time timer toolbar tooltip tree
  treegrid treeitem`.split(/\s+/);

/** What people call a role when they think of its tag. */
export const ROLE_OF_WORD: ReadonlyMap<string, string> = new Map(
  Object.entries({
    a: 'link',
    input: 'textbox',
    textarea: 'textbox',
    field: 'textbox',
    select: 'combobox',
    dropdown: 'combobox',
    image: 'img',
    modal: 'dialog',
    nav: 'navigation',
    h1: 'heading',
    h2: 'heading',
    h3: 'heading',
    li: 'listitem',
    tr: 'row',
    td: 'cell',
    iframe: 'frame',
    body: 'css "body"',
    page: 'css "body"',
  }),
);
