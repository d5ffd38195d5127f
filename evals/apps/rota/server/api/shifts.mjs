import { minutesOf } from '../../public/lib/dates.js';
import { bug } from '../bugs.mjs';
import { dateField, ensure, textField, timeField } from '../input.mjs';
import { approvedTimeOff, clashingShift, manages, mayDeleteShifts } from '../rules.mjs';
import { find, insert, personOf, remove, shifts } from '../store.mjs';
import { withoutOffer } from './rota.mjs';

const NOT_YOURS = 'You cannot change the rota of this café.';

function readShift(user, body) {
  const person = personOf(body.personId);
  ensure(manages(user, person.cafeId), 403, NOT_YOURS);
  ensure(person.cafeId, 400, 'That person does not work in a café.');
  const shift = {
    cafeId: person.cafeId,
    personId: person.id,
    date: dateField(body.date, 'The day'),
    start: timeField(body.start, 'The start'),
    end: timeField(body.end, 'The end'),
    note: textField(body.note, 'The note'),
  };
  const hours = minutesOf(shift) / 60;
  const counted = bug('part-hours-over-limit') ? Math.floor(hours) : hours;
  ensure(hours > 0, 400, 'A shift must end after it starts, on the same day.');
  ensure(counted >= 2 && counted <= 10, 400, 'A shift must last between 2 and 10 hours.');
  return shift;
}

function ensureNoClash(shift) {
  const clash = clashingShift(shift);
  ensure(!clash, 409, `${personOf(shift.personId).name} already works ${clash?.start}–${clash?.end} that day.`);
}

function ensureNotOff({ personId, date }) {
  const timeOff = approvedTimeOff(personId, date);
  const off = bug('last-day-off-bookable') ? timeOff && date < timeOff.to : timeOff;
  ensure(!off, 409, `${personOf(personId).name} has time off that day.`);
}

function managedShift(user, id) {
  const shift = find(shifts, id, 'shift');
  ensure(manages(user, shift.cafeId), 403, NOT_YOURS);
  return shift;
}

export const shiftRoutes = {
  'POST /shifts': ({ user, body }) => {
    const shift = readShift(user, body);
    ensureNoClash(shift);
    ensureNotOff(shift);
    return withoutOffer(insert(shifts, { ...shift, offer: null }));
  },

  'PUT /shifts/:id': ({ user, id, body }) => {
    const shift = managedShift(user, id);
    const changed = { id, ...readShift(user, body) };
    const reassigned = changed.personId !== shift.personId;
    ensure(changed.cafeId === shift.cafeId, 400, 'That person works in another café.');
    ensureNoClash(changed);
    if (reassigned || changed.date !== shift.date) ensureNotOff(changed);
    if (bug('cleared-note-kept')) changed.note ||= shift.note;
    if (reassigned && !bug('offer-survives-reassignment')) changed.offer = null;
    return withoutOffer(Object.assign(shift, changed));
  },

  'POST /shifts/:id/copy': ({ user, id, body }) => {
    const copy = readShift(user, { ...managedShift(user, id), date: body.date });
    if (!bug('copy-skips-overlap')) ensureNoClash(copy);
    ensureNotOff(copy);
    return withoutOffer(insert(shifts, { ...copy, offer: null }));
  },

  'DELETE /shifts/:id': ({ user, id }) => {
    const shift = find(shifts, id, 'shift');
    ensure(mayDeleteShifts(user, shift.cafeId), 403, NOT_YOURS);
    remove(shifts, shift);
  },
};
