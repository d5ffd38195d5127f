import { shiftLabel } from '../../public/lib/dates.js';
import { bug } from '../bugs.mjs';
import { ensure, textField } from '../input.mjs';
import { approvedTimeOff, byStart, clashingShift, hoursUntil } from '../rules.mjs';
import { find, people, personOf, shifts } from '../store.mjs';
import { notify } from './inbox.mjs';

const GONE = 'This shift is no longer on offer.';

const isOnOffer = (shift) => shift.offer && hoursUntil(shift) > 0;

function announce(shift, giver, taker) {
  const recipients = new Set([giver]);
  if (!bug('manager-not-told')) {
    recipients.add(people.find((person) => person.role === 'manager' && person.cafeId === shift.cafeId));
  }
  for (const person of recipients) notify(person, `${taker.name} took ${giver.name}’s shift on ${shiftLabel(shift)}.`);
}

export const coverRoutes = {
  'GET /cover': ({ user }) =>
    shifts
      .filter((shift) => shift.cafeId === user.cafeId && isOnOffer(shift))
      .sort(byStart)
      .map(({ id, date, start, end, offer }) => ({ id, date, start, end, ...offer, by: personOf(offer.byId).name })),

  'POST /shifts/:id/offer': ({ user, id, body }) => {
    const shift = find(shifts, id, 'shift');
    const cutOff = bug('old-cut-off') ? 24 : 48;
    ensure(shift.personId === user.id, 403, 'You can only offer your own shifts.');
    ensure(shift.offer?.byId !== user.id, 409, 'This shift is already on offer.');
    ensure(hoursUntil(shift) >= cutOff, 400, 'This shift starts too soon to be offered. Please call your manager.');
    shift.offer = { byId: user.id, message: textField(body.message, 'The message') };
  },

  'DELETE /shifts/:id/offer': ({ user, id }) => {
    const shift = find(shifts, id, 'shift');
    ensure(shift.offer, 409, GONE);
    ensure(shift.offer.byId === user.id, 403, 'This is not your offer.');
    shift.offer = null;
  },

  'POST /cover/:id/take': ({ user, id }) => {
    const shift = shifts.find((candidate) => candidate.id === id);
    ensure(shift && isOnOffer(shift), 409, GONE);
    ensure(shift.cafeId === user.cafeId, 403, 'This shift is in another café.');
    ensure(shift.offer.byId !== user.id, 409, 'You cannot take your own offer.');
    const clash = clashingShift({ ...shift, personId: user.id });
    ensure(!clash, 409, `You already work ${clash?.start}–${clash?.end} that day.`);
    ensure(!approvedTimeOff(user.id, shift.date), 409, 'You have time off that day.');
    announce(shift, personOf(shift.offer.byId), user);
    Object.assign(shift, { personId: user.id, offer: null });
  },
};
