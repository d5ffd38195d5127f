import { addDays, mondayOf } from '../public/lib/dates.js';
import { today } from './rules.mjs';
import { cafes, insert, people, requests, shifts } from './store.mjs';

const TEAMS = {
  Harbour: ['Marge Macchiato', 'Bea Biscotti', 'Cal Cortado', 'Dot Doppio', 'Eli Espresso'],
  Market: ['Max Mocha', 'Fay Flapjack', 'Gus Granola', 'Hal Hazelnut'],
  Station: ['Mo Muffin', 'Ivy Icing', 'Jo Java'],
};
const HOURS = [
  ['07:00', '15:00', 'Opens up'],
  ['08:00', '14:00', ''],
  ['11:30', '18:30', 'Cashes up'],
  ['12:00', '16:00', ''],
];
/** Weeks from now, and how many shifts each person has in that week. */
const PLANNED_WEEKS = [
  [-1, 4],
  [0, 4],
  [1, 4],
  [2, 2],
  [3, 2],
  [4, 2],
];

function seedShifts(person, place) {
  for (const [week, count] of PLANNED_WEEKS) {
    for (let turn = 0; turn < count; turn++) {
      const [start, end, note] = HOURS[(place + turn) % HOURS.length];
      const date = addDays(mondayOf(today()), week * 7 + ((place * 3 + turn * 2) % 7));
      const offered = person.role === 'staff' && week === 3 && turn === 0;
      const offer = offered ? { byId: person.id, message: 'Happy to return the favour.' } : null;
      insert(shifts, { cafeId: person.cafeId, personId: person.id, date, start, end, note, offer });
    }
  }
}

function seedRequest(person, place) {
  const from = addDays(today(), 42 + place * 4);
  const status = place % 2 ? 'Pending' : 'Approved';
  insert(requests, {
    personId: person.id,
    from,
    to: addDays(from, 2),
    days: 3,
    note: 'Short break',
    status,
    reason: '',
  });
}

export function seed() {
  insert(people, { username: 'area.manager', name: 'Ari Arabica', role: 'area', cafeId: null });
  for (const [cafeName, names] of Object.entries(TEAMS)) {
    const cafe = insert(cafes, { name: cafeName });
    names.forEach((name, place) => {
      const role = place === 0 ? 'manager' : 'staff';
      const username = `${cafeName.toLowerCase()}.${role}${place || ''}`;
      const person = insert(people, { username, name, role, cafeId: cafe.id });
      seedShifts(person, place);
      if (role === 'staff') seedRequest(person, place);
    });
  }
  insert(people, { username: 'harbour.starter', name: 'Nat Nutmeg', role: 'staff', cafeId: cafes[0].id });
}
