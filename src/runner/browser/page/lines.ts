import { formatTarget, quote } from '../../../scenario/format-target.ts';
import type { Target } from '../../../scenario/target.ts';
import { nameOf } from './names.ts';
import type { Entry } from './outline.ts';
import type { Line } from './protocol.ts';
import { type Item, type Reading, textOf } from './reading.ts';
import { refOf } from './refs.ts';
import { FIELDS, isControl, roleOf } from './roles.ts';
import { stateOf } from './states.ts';
import { frameSelector, pointsAt, scopeParts, uniqueTarget } from './unique-target.ts';
import { showsOnHover, standIn } from './usable.ts';

const MARKS = ['disabled', 'readonly', 'required', 'expanded', 'pressed', 'selected'];
const MOST_OPTIONS = 8;

function valueText({ element, value, checked }: Item): string {
  if (checked ?? element.getAttribute('aria-checked') === 'true') return ' checked';
  if (element instanceof HTMLSelectElement) {
    const chosen = [...element.options].filter((option) =>
      element.multiple ? option.selected : option.value === value,
    );
    return ` = ${chosen.map((option) => quote(option.label)).join(', ')}`;
  }
  if (!value || element.matches('[type=checkbox], [type=radio], [type=button], [type=submit], [type=reset]')) return '';
  return element.matches('[type=password]') ? ' = ***' : ` = ${quote(value.replace('C:\\fakepath\\', ''))}`;
}

function otherOptions({ element }: Item): string {
  if (!(element instanceof HTMLSelectElement)) return '';
  const labels = [...element.options].filter((option) => !option.selected && option.label).map(({ label }) => label);
  const more = labels.length > MOST_OPTIONS ? `, ${labels.length - MOST_OPTIONS} more` : '';
  return labels.length > 0 ? ` (or ${labels.slice(0, MOST_OPTIONS).join(', ')}${more})` : '';
}

function plainControl(reading: Reading, item: Item): string {
  const role = roleOf(item);
  const name = nameOf(reading, item) || textOf(reading, item);
  return `${role === 'generic' ? 'text' : role}${name ? ` ${quote(name)}` : ''}${valueText(item)}`;
}

function leadText(reading: Reading, { lead }: Entry): string {
  const role = lead ? roleOf(lead) : 'listitem';
  if (!lead || role === 'listitem' || role === 'row') return '';
  if (role === 'heading') return '#'.repeat(Number(/^h(\d)$/.exec(lead.element.localName)?.[1] ?? 2));
  if (role === 'alert' || role === 'status') return `${role}:`;
  return lead.element.matches('iframe, frame')
    ? 'frame'
    : `${role} ${quote(nameOf(reading, lead))}:`.replace(' ""', '');
}

/** A line without targets, which is quick to make and equal for equal content. */
export function plainLine(reading: Reading, entry: Entry): string {
  const pieces = entry.pieces.map((piece) => (typeof piece === 'string' ? piece : plainControl(reading, piece)));
  return [leadText(reading, entry), ...pieces].join(' ').trim();
}

function marksOf(reading: Reading, item: Item, target: string): string {
  const { element } = item;
  const marks = MARKS.filter((state) => stateOf(element, state));
  if (element.matches('input:is([type^=date], [type=time], [type=month], [type=file])'))
    marks.unshift(element.getAttribute('type') ?? '');
  if (isControl(item) && /(^|>> )(css|testid) [^>]*$/.test(target)) marks.unshift(roleOf(item));
  if (element.matches('[aria-invalid=true], :user-invalid')) marks.push('invalid');
  if (item.hidden && !standIn(item, reading) && showsOnHover(item, reading)) marks.push('on hover');
  return marks.length > 0 ? ` (${marks.join(', ')})` : '';
}

/** The target of a record, if its controls need one to be told from those of the others. */
function recordScope(reading: Reading, { lead, group }: Entry): Target | undefined {
  if (!lead || !group) return undefined;
  const part = scopeParts(reading, lead).find((candidate) => pointsAt(reading, [candidate], lead));
  return part && [part];
}

export function mayRepeat({ chrome, lead, pieces }: Entry): boolean {
  const inForm = (piece: string | Item) =>
    typeof piece !== 'string' && (FIELDS.has(roleOf(piece)) || hasFields((piece.element as HTMLButtonElement).form));
  return chrome || !(lead || pieces.some(inForm));
}

const hasFields = (form: HTMLFormElement | null | undefined): boolean =>
  Boolean(form?.querySelector('input:not([type=hidden]), select, textarea'));

export function fullLine(reading: Reading, entry: Entry, number: number, withRefs: boolean): Line {
  const scope = entry.pieces.some((piece) => typeof piece !== 'string') ? recordScope(reading, entry) : undefined;
  let scopeShown = false;
  const control = (item: Item) => {
    let target = formatTarget(uniqueTarget(reading, item));
    if (scope && /^(row|listitem) has | nth \d+$/.test(target)) {
      target = scopeShown
        ? `… >> ${formatTarget(uniqueTarget(reading, item, scope).slice(1))}`
        : formatTarget(uniqueTarget(reading, item, scope));
      scopeShown = true;
    }
    const ref = withRefs ? `${refOf(item.element)} ` : '';
    const text = item.value === undefined ? textOf(reading, item) : '';
    const says =
      text &&
      !target.toLowerCase().includes(
        text
          .slice(0, 20)
          .toLowerCase()
          .replace(/["\\].*/, ''),
      )
        ? ` ${quote(text)}`
        : '';
    const shows = says && ` =${says}`;
    return `[${ref}${target}${shows}${valueText(item)}${otherOptions(item)}${marksOf(reading, item, target)}]`;
  };
  const frame = entry.lead?.element.matches('iframe, frame') ? frameSelector(reading, entry.lead) : undefined;
  const pieces = entry.pieces.map((piece) => (typeof piece === 'string' ? piece : control(piece)));
  const text = frame ? `frame ${quote(frame)} >>` : [leadText(reading, entry), ...pieces].join(' ').trim();
  return {
    text,
    plain: plainLine(reading, entry),
    number,
    chrome: entry.chrome,
    repeats: mayRepeat(entry),
    frame,
  };
}
