import { setTimeout as delay } from 'node:timers/promises';
import { daysBetween } from '../../public/lib/dates.js';
import { bug } from '../bugs.mjs';
import { dateField, ensure, textField } from '../input.mjs';
import { manages, today } from '../rules.mjs';
import { find, insert, personOf, requests } from '../store.mjs';

const WRITE_MS = 400;

function countDays(from, to) {
  if (!bug('thirty-day-months')) return daysBetween(from, to) + 1;
  const serial = (date) => {
    const [year, month, day] = date.split('-').map(Number);
    return year * 360 + month * 30 + day;
  };
  return serial(to) - serial(from) + 1;
}

function ensureNoOverlap(user, from, to) {
  const overlaps = requests.some(
    (other) =>
      other.personId === user.id &&
      ['Pending', 'Approved'].includes(other.status) &&
      other.from <= to &&
      from <= other.to,
  );
  ensure(!overlaps, 409, 'You already have a request for some of these days.');
}

function mayDecide(user, request) {
  if (request.personId === user.id && !bug('own-request-approved')) return false;
  return manages(user, personOf(request.personId).cafeId);
}

function requestToDecide(user, id) {
  const request = find(requests, id, 'request');
  ensure(mayDecide(user, request), 403, 'You cannot decide this request.');
  ensurePending(request);
  return request;
}

function ensurePending(request) {
  ensure(request.status === 'Pending', 409, `This request is already ${request.status.toLowerCase()}.`);
}

export const timeOffRoutes = {
  'GET /time-off': ({ user }) => requests.filter((request) => request.personId === user.id).reverse(),

  'POST /time-off': async ({ user, body }) => {
    ensure(user.cafeId, 403, 'Only people who work in a café ask for time off here.');
    const from = dateField(body.from, 'The first day');
    const to = dateField(body.to, 'The last day');
    const note = textField(body.note, 'The note');
    ensure(from <= to, 400, 'The last day cannot be before the first day.');
    ensure(daysBetween(today(), from) >= 7, 400, 'Time off needs at least 7 days of notice.');
    const days = countDays(from, to);
    ensure(days <= 14, 400, 'One request can cover at most 14 days.');
    ensureNoOverlap(user, from, to);
    await delay(WRITE_MS);
    if (!bug('double-request')) ensureNoOverlap(user, from, to);
    return insert(requests, { personId: user.id, from, to, days, note, status: 'Pending', reason: '' });
  },

  'POST /time-off/:id/withdraw': ({ user, id }) => {
    const request = find(requests, id, 'request');
    ensure(request.personId === user.id, 403, 'This is not your request.');
    ensurePending(request);
    return Object.assign(request, { status: 'Withdrawn' });
  },

  'GET /approvals': ({ user }) => {
    ensure(user.role !== 'staff', 403, 'Only managers decide on time off.');
    return requests
      .filter((request) => request.status === 'Pending' && mayDecide(user, request))
      .sort((a, b) => a.from.localeCompare(b.from))
      .map((request) => {
        const { name, cafeId } = personOf(request.personId);
        return { ...request, name, cafeId };
      });
  },

  'POST /time-off/:id/approve': ({ user, id }) => Object.assign(requestToDecide(user, id), { status: 'Approved' }),

  'POST /time-off/:id/decline': ({ user, id, body }) => {
    const request = requestToDecide(user, id);
    const reason = textField(body.reason, 'The reason');
    ensure(reason, 400, 'Give a reason for declining.');
    request.status = 'Declined';
    if (!bug('decline-reason-lost')) request.reason = reason;
    return { ...request, reason };
  },
};
