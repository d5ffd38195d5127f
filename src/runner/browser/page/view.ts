import { only } from './aim.ts';
import { history } from './history.ts';
import { fullLine, mayRepeat, plainLine } from './lines.ts';
import { modalDialog } from './modal.ts';
import { type Entry, outline } from './outline.ts';
import type { Changes, Line, Obstacle, View, ViewRequest } from './protocol.ts';
import { type Item, type Reading, read, textOf } from './reading.ts';
import { nextRef, numberRefsFrom } from './refs.ts';
import { roleOf } from './roles.ts';

/** A long list shows this many records at first, so that what follows it can be seen too. */
const FIRST_RECORDS = 10;
const MOST_APPEARED = 20;
const TOOLBAR = 6;

/** The page as the agent last heard of it. */
let told: Reading | undefined;

interface Numbered {
  entry: Entry;
  number: number;
  folded?: number;
  buttons?: number;
}

function fold(all: Numbered[]): Numbered[] {
  const left = new Set<Numbered>();
  for (const [group, records] of Map.groupBy(all, ({ entry }): Item | undefined => entry.group)) {
    const last = records[FIRST_RECORDS - 1];
    if (!group || !last || records.length <= FIRST_RECORDS * 2.5) continue;
    last.folded = records.length - FIRST_RECORDS;
    for (const record of records.slice(FIRST_RECORDS)) left.add(record);
  }
  return all.filter((line) => !left.has(line));
}

/** Makes one line, with the first button, of each long run of buttons that show only an icon. */
function foldToolbars(reading: Reading, lines: Numbered[]): Numbered[] {
  const isIcon = (piece: string | Item) =>
    typeof piece !== 'string' && roleOf(piece) === 'button' && !textOf(reading, piece);
  const isBar = (line?: Numbered) => line !== undefined && !line.entry.lead && line.entry.pieces.every(isIcon);
  const runs: Numbered[][] = [];
  for (const [index, line] of lines.entries()) {
    if (isBar(line) && isBar(lines[index - 1])) runs.at(-1)?.push(line);
    else runs.push([line]);
  }
  return runs.flatMap((run) => {
    const [first] = run;
    const pieces = run.flatMap(({ entry }) => entry.pieces);
    if (!first || !isBar(first) || pieces.length < TOOLBAR) return run;
    return [{ ...first, entry: { ...first.entry, pieces: pieces.slice(0, 1) }, buttons: pieces.length - 1 }];
  });
}

export function view(request: ViewRequest): View | Obstacle {
  const { target, find, from, budget, known, bare } = request;
  const reading = read();
  if (!target && !find && !bare) told = reading;
  const root = target ? only(reading, target) : modalDialog(reading);
  if (root && 'problem' in root) return root;
  const all: Numbered[] = outline(reading, root).map((entry, index) => ({ entry, number: index + 1 }));
  const repeated: string[] = [];
  const matters = ({ entry }: Numbered) => {
    if (entry.lead?.element.matches('iframe, frame') || (!find && !known)) return true;
    if (find) return plainLine(reading, entry).toLowerCase().includes(find.toLowerCase());
    if (entry.footer || (bare && entry.chrome)) return false;
    const plain = plainLine(reading, entry);
    const same = !root && mayRepeat(entry) && known?.includes(plain);
    if (same) repeated.push(plain);
    return !same;
  };
  const listed = from || find ? all.slice((from ?? 1) - 1) : fold(all);
  const chosen = (known ? foldToolbars(reading, listed) : listed).filter(matters);
  numberRefsFrom(request.firstRef);
  const lines: Line[] = [];
  let used = 0;
  let cut = false;
  for (const { entry, number, folded, buttons } of chosen) {
    const line = { ...fullLine(reading, entry, number, !known), folded, buttons };
    lines.push(line);
    cut = used > budget;
    if (cut) break;
    used += Math.min(line.text.length, 200);
  }
  return {
    title: document.title,
    modal: !target && root !== undefined,
    lines,
    repeated,
    cut,
    total: all.length,
    nextRef: nextRef(),
  };
}

/** The lines of `these` that `those` do not have. */
function surplus<T extends { plain: string }>(these: T[], those: { plain: string }[]): T[] {
  const counts = new Map<string, number>();
  for (const { plain } of those) counts.set(plain, (counts.get(plain) ?? 0) + 1);
  return these.filter(({ plain }) => {
    const count = counts.get(plain) ?? 0;
    counts.set(plain, count - 1);
    return count <= 0;
  });
}

/** What appeared and went since the agent last heard. `own` is the field whose new value needs no mention. */
export function changes(own: Element | undefined): Changes {
  const reading = read(true);
  const start = told ?? history().start ?? reading;
  told = reading;
  const former = own && start.byElement.get(own);
  if (former)
    Object.assign(former, { value: reading.byElement.get(own)?.value, checked: reading.byElement.get(own)?.checked });
  const before = outline(start).map((entry) => ({ entry, plain: plainLine(start, entry) }));
  const now = outline(reading).map((entry) => ({ entry, plain: plainLine(reading, entry) }));
  const appeared = surplus(now, before);
  const changed = new Set(appeared.flatMap(({ entry }) => elementsOf(entry)));
  const gone = surplus(before, now).filter(({ entry }) => !elementsOf(entry).some((element) => changed.has(element)));
  const dialog = gone.find(({ plain }) => /^(alert)?dialog\b/.test(plain))?.entry.lead;
  const inDialog = new Set(
    dialog
      ? outline(start, dialog)
          .slice(1)
          .map((entry) => plainLine(start, entry))
      : [],
  );
  return {
    appeared: appeared.slice(0, MOST_APPEARED).map(({ entry }) => fullLine(reading, entry, 0, false)),
    more: Math.max(appeared.length - MOST_APPEARED, 0),
    gone: gone.map(({ plain }) => plain).filter((plain) => !inDialog.has(plain)),
  };
}

const elementsOf = ({ pieces, lead }: Entry): Element[] =>
  [...pieces, lead].flatMap((piece) => (typeof piece === 'object' ? piece.element : []));
