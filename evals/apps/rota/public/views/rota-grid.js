import { minutesOf, shortDay } from '../lib/dates.js';
import { h } from '../lib/dom.js';
import { session } from '../lib/session.js';
import { addShift, openShift } from './shift-dialogs.js';

function paidHours(shifts) {
  const total = shifts.map(minutesOf).reduce((sum, minutes) => sum + minutes - (minutes > 360 ? 30 : 0), 0);
  return `${Math.floor(total / 60)}h ${String(total % 60).padStart(2, '0')}m`;
}

export function rotaGrid(rota) {
  const element = h('div', { class: 'rota' });
  const editor = {
    rota,
    put(shift) {
      editor.drop(shift);
      if (rota.days.includes(shift.date)) rota.shifts.push(shift);
      paint();
    },
    drop(shift) {
      rota.shifts = rota.shifts.filter((other) => other.id !== shift.id);
      paint();
    },
  };

  function chip(shift) {
    const onclick = () => openShift(editor, shift);
    return h(
      'button',
      { class: 'shift', onclick },
      `${shift.start}–${shift.end}`,
      shift.note && h('small', {}, shift.note),
    );
  }

  function cell(person, date, shifts) {
    const label = `Add shift for ${person.name} on ${shortDay(date)}`;
    const onclick = () => addShift(editor, { personId: person.id, date });
    return h(
      'td',
      {},
      person.daysOff.includes(date) && h('span', { class: 'badge' }, 'Time off'),
      shifts.filter((shift) => shift.date === date).map(chip),
      rota.canEdit && h('button', { class: 'add', 'aria-label': label, onclick }, '+'),
    );
  }

  function row(person) {
    const shifts = rota.shifts
      .filter((shift) => shift.personId === person.id)
      .sort((a, b) => a.start.localeCompare(b.start));
    const cells = rota.days.map((date) => cell(person, date, shifts));
    return h('tr', {}, h('th', { scope: 'row' }, person.name), cells, h('td', {}, paidHours(shifts)));
  }

  function paint() {
    const column = (text, current) => h('th', { scope: 'col', 'aria-current': current && 'date' }, text);
    const days = rota.days.map((date) => column(shortDay(date), date === session.today));
    const head = h('thead', {}, h('tr', {}, column('Person'), days, column('Paid hours')));
    element.replaceChildren(h('table', {}, head, h('tbody', {}, rota.people.map(row))));
  }

  paint();
  return element;
}
