import { setTimeout as wait } from 'node:timers/promises';
import { back, bug, isDay, options, page, post, refuse, table, text, today } from './site.mjs';

const ROOMS = ['Attic', 'Garden room'];
const bookings = [];

function invalid({ room, day, hour, hours }) {
  if (!ROOMS.includes(room) || !isDay(day) || !Number.isInteger(hour) || ![1, 2, 3].includes(hours))
    return 'Choose a room, a day, an hour and a length';
  if (day < today()) return 'That day is in the past';
  if (hour < 9 || hour + (bug('booking-past-closing') ? 1 : hours) > 18) return 'Rooms are open from 9:00 to 18:00';
}

const taken = (wanted) =>
  bookings.some(
    (other) =>
      other.id !== wanted.id &&
      (!other.cancelled || bug('cancelled-slot-stays-taken')) &&
      other.room === wanted.room &&
      other.day === wanted.day &&
      other.hour < wanted.hour + wanted.hours &&
      wanted.hour < other.hour + other.hours,
  );

function list({ user }) {
  const fields = `<label>Room <select name="room">${options(ROOMS)}</select></label>
<label>Day <input type="date" name="day" required></label>
<label>Starting hour <input type="number" name="hour" required></label>
<label>Hours <select name="hours">${options([1, 2, 3])}</select></label>
<label>Note <input name="note"></label>`;
  const rows = bookings
    .filter((booking) => booking.member === user && !booking.cancelled)
    .map(({ id, room, day, hour, hours, note }) => [
      room,
      day,
      `${hour}:00-${hour + hours}:00`,
      text(note),
      post(`/rooms/${id}/move`, 'Move', '<input type="number" name="hour" aria-label="New hour" required>') +
        post(`/rooms/${id}/cancel`, 'Cancel'),
    ]);
  const mine = table(['Room', 'Day', 'Time', 'Note', 'Actions'], rows);
  return page('Study rooms', `${post('/rooms', 'Book', fields)}<h2>My bookings</h2>${mine}`);
}

async function book({ user, form }) {
  const note = bug('booking-note-lost') ? '' : (form.note ?? '');
  const wanted = { member: user, room: form.room, day: form.day, hour: +form.hour, hours: +form.hours, note };
  if (invalid(wanted)) return refuse(422, invalid(wanted));
  if (taken(wanted)) return refuse(409, 'The room is taken at that time');
  if (bug('simultaneous-bookings')) await wait(150);
  bookings.push({ ...wanted, id: bookings.length + 1 });
  return back('/rooms', 'Room booked');
}

const own = (handler) => (request) => {
  const booking = bookings.find((each) => each.id === request.id && !each.cancelled);
  if (!booking) return refuse(404, 'No such booking');
  return booking.member === request.user ? handler(booking, request.form) : refuse(403, 'This is not your booking');
};

function move(booking, form) {
  const wanted = { ...booking, hour: +form.hour };
  if (invalid(wanted)) return refuse(422, invalid(wanted));
  if (taken(wanted) && !bug('move-onto-taken-slot')) return refuse(409, 'The room is taken at that time');
  booking.hour = wanted.hour;
  return back('/rooms', 'Booking moved');
}

function cancel(booking) {
  booking.cancelled = true;
  return back('/rooms', 'Booking cancelled');
}

export default {
  'GET /rooms': list,
  'POST /rooms': book,
  'POST /rooms/:id/move': own(move),
  'POST /rooms/:id/cancel': own(cancel),
};
