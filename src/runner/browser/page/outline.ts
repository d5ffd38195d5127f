import { oneLine } from '../../../support/text.ts';
import { labelItems, nameOf } from './names.ts';
import { type Item, inside, isItem, type Reading, textOf } from './reading.ts';
import { isControl, roleOf } from './roles.ts';
import { usable } from './usable.ts';

// The page as lines: what a person would read, with each control in its place.

export interface Entry {
  /** Text, and the controls between it. */
  pieces: (string | Item)[];
  /** What the line starts with: a heading, a row, an alert, a frame or a region. */
  lead?: Item;
  /** The list or table that the line's record belongs to. */
  group?: Item;
  chrome: boolean;
  footer: boolean;
}

const CHROME = ['banner', 'navigation', 'contentinfo'];
const ONE_LINE = ['heading', 'alert', 'status', 'row', 'listitem'];
const REGIONS = [
  'dialog',
  'alertdialog',
  'region',
  'form',
  'group',
  'table',
  'tabpanel',
  'list',
  'menu',
  'complementary',
];
/** A record with more text or controls than this is a section of the page. */
const RECORD = { text: 400, controls: 12 };

/** A line is cut when it is long, so a toolbar is spread over several. */
const MOST_PIECES = 12;

/** Something that only a script makes a control. */
export const isClickable = (item: Item): boolean =>
  (item.pointer || item.element.hasAttribute('onclick') || item.element.matches('[draggable=true]')) &&
  !item.element.closest('label')?.control;

class Outliner {
  readonly entries: Entry[] = [];
  private open: Entry | undefined;
  /** Whether a record keeps everything on one line. */
  private held = false;
  private place = { chrome: false, footer: false };
  private readonly spoken = new Set<Item>();

  constructor(private readonly reading: Reading) {
    for (const item of reading.items) {
      const named = item.value !== undefined && !item.element.hasAttribute('aria-label') && usable(item, reading);
      if (named) for (const label of labelItems(reading, item)) this.spoken.add(label);
    }
  }

  private add(piece: string | Item): void {
    const full = typeof piece !== 'string' && !this.held && (this.open?.pieces.length ?? 0) >= MOST_PIECES;
    if (!this.open || full) {
      this.open = { pieces: [], ...this.place };
      this.entries.push(this.open);
    }
    const { pieces } = this.open;
    const last = pieces.at(-1);
    if (typeof piece === 'string' && typeof last === 'string') pieces[pieces.length - 1] = last + piece;
    else pieces.push(piece);
  }

  private break(item?: Item): void {
    if (!this.held) this.open = undefined;
    else this.add(item && /cell|header/.test(roleOf(item)) ? ' | ' : ' ');
  }

  /** A few words in a row of such. */
  private standsBeside(item: Item): boolean {
    const short = item.parent?.row === true && item.to - item.from < 80 && item.end - item.index < 10;
    return short && !inside(this.reading, item).some((part) => part.block && !part.hidden);
  }

  private fitsOneLine(item: Item): boolean {
    if (item.end - item.index > 400 || textOf(this.reading, item).length > RECORD.text)
      return roleOf(item) === 'heading';
    const parts = inside(this.reading, item).filter((part) => !part.hidden);
    const nested = parts.some((part) => ['row', 'listitem'].includes(roleOf(part)) || part.element.matches('iframe'));
    return !nested && parts.filter(isControl).length <= RECORD.controls;
  }

  visit(item: Item, silent: boolean): void {
    const role = roleOf(item);
    const shown = !item.hidden;
    const around = this.place;
    const footer = role === 'contentinfo' || item.element.matches('body > footer');
    if (footer || CHROME.includes(role)) this.place = { chrome: true, footer: footer || around.footer };
    const holdsControls = () => inside(this.reading, item).some((part) => !part.hidden && isControl(part));
    const row = role === 'row' || role === 'listitem';
    if (
      isControl(item) ? usable(item, this.reading) : shown && !silent && !row && isClickable(item) && !holdsControls()
    ) {
      this.add(item);
      if (!item.element.matches('select')) this.children(item, true);
    } else if (shown && item.element.matches('iframe, frame')) {
      this.lead(item);
      this.open = undefined;
    } else if (shown && !this.held && !silent && ONE_LINE.includes(role) && this.fitsOneLine(item)) {
      this.lead(item, row ? item.parent : undefined);
      this.held = true;
      this.children(item, false);
      this.held = false;
      this.open = undefined;
    } else {
      const named = REGIONS.includes(role) && (role.endsWith('dialog') || nameOf(this.reading, item));
      if (shown && named && !this.held && !silent) this.lead(item);
      if (shown && role === 'img' && !silent && item.element.matches('img[alt]') && !this.held)
        this.add(` [${nameOf(this.reading, item)}] `);
      const breaks = shown && item.block && !silent;
      const beside = breaks && !this.held && this.standsBeside(item);
      if (breaks && !beside) this.break(item);
      if (beside) this.add(' ');
      this.children(item, silent || this.spoken.has(item));
      if (beside) this.add(' ');
      if (breaks && !beside) this.break();
    }
    this.place = around;
  }

  private lead(item: Item, group?: Item): void {
    this.open = { pieces: [], lead: item, group, ...this.place };
    this.entries.push(this.open);
  }

  private children(item: Item, silent: boolean): void {
    for (const child of item.children) {
      if (isItem(child)) this.visit(child, silent);
      else if (!silent && child.drawn) this.add(child.drawn);
    }
  }
}

export function outline(reading: Reading, root: Item | undefined = reading.items[0]): Entry[] {
  const outliner = new Outliner(reading);
  if (root) outliner.visit(root, false);
  const tidy = (piece: string | Item) =>
    typeof piece === 'string' ? oneLine(piece).replace(/^\| ?| ?\|$/g, '') : piece;
  return outliner.entries
    .map((entry) => ({ ...entry, pieces: entry.pieces.map(tidy).filter((piece) => piece !== '' && piece !== '|') }))
    .filter(({ pieces, lead }) => pieces.length > 0 || (lead && !ONE_LINE.includes(roleOf(lead))));
}
