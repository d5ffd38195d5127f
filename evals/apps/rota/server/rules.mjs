import { bug } from './bugs.mjs';
import { requests, shifts } from './store.mjs';

export const today = () => new Date().toISOString().slice(0, 10);

export const hoursUntil = (shift) => (Date.parse(`${shift.date}T${shift.start}:00Z`) - Date.now()) / 3_600_000;

export const byStart = (a, b) => `${a.date} ${a.start}`.localeCompare(`${b.date} ${b.start}`);

export const manages = (user, cafeId) => user.role === 'area' || (user.role === 'manager' && user.cafeId === cafeId);

export const mayDeleteShifts = (user, cafeId) =>
  bug('delete-in-other-cafe') ? user.role !== 'staff' : manages(user, cafeId);

export const clashingShift = ({ id, personId, date, start, end }) =>
  shifts.find(
    (other) =>
      other.id !== id && other.personId === personId && other.date === date && other.start < end && start < other.end,
  );

export const approvedTimeOff = (personId, date) =>
  requests.find(
    (request) =>
      request.personId === personId && request.status === 'Approved' && request.from <= date && date <= request.to,
  );
