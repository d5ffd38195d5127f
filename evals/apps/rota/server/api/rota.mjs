import { setTimeout as delay } from 'node:timers/promises';
import { mondayOf, weekDays } from '../../public/lib/dates.js';
import { dateField } from '../input.mjs';
import { approvedTimeOff, byStart, hoursUntil, manages, mayDeleteShifts } from '../rules.mjs';
import { cafes, find, people, shifts } from '../store.mjs';

export const rotaRoutes = {
  'GET /rota': async ({ user, query }) => {
    const cafe = find(cafes, Number(query.get('cafe')), 'café');
    const days = weekDays(mondayOf(dateField(query.get('week'), 'The week')));
    const planned = () => shifts.filter((shift) => shift.cafeId === cafe.id && days.includes(shift.date));
    // As with a real database, a busy week takes longer than a quiet one.
    await delay(Math.min(800, 40 + planned().length * 35));
    return {
      cafe,
      days,
      canEdit: manages(user, cafe.id),
      canDelete: mayDeleteShifts(user, cafe.id),
      people: people
        .filter((person) => person.cafeId === cafe.id)
        .map(({ id, name }) => ({ id, name, daysOff: days.filter((day) => approvedTimeOff(id, day)) })),
      shifts: planned().sort(byStart).map(withoutOffer),
    };
  },

  'GET /my-shifts': ({ user }) =>
    shifts
      .filter((shift) => shift.personId === user.id && hoursUntil({ date: shift.date, start: shift.end }) > 0)
      .sort(byStart)
      .map((shift) => ({ ...withoutOffer(shift), offered: shift.offer?.byId === user.id })),
};

export function withoutOffer({ id, cafeId, personId, date, start, end, note }) {
  return { id, cafeId, personId, date, start, end, note };
}
