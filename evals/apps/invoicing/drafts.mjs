import { addInvoice, bug, find, forOwner, isDay, ofInvoice, record, refuse, reply, shown } from './store.mjs';

const whole = (value, least, most) => Number.isInteger(value) && value >= least && value <= most;

function invalid({ customer, email, due_date, lines }, { anyQuantity = false } = {}) {
  if (typeof customer !== 'string' || !customer.trim()) return 'customer is required';
  if (typeof email !== 'string' || !/^\S+@\S+$/.test(email)) return 'email is not an address';
  if (typeof due_date !== 'string' || !isDay(due_date)) return 'due_date is not a date';
  if (!Array.isArray(lines) || lines.length === 0) return 'lines are required';
  if (!lines.every((line) => whole(line?.unit_cents, 0, 1e9))) return 'unit_cents is a whole number, 0 or more';
  const [least, most] = anyQuantity ? [-1e6, 1e6] : [1, 999];
  if (!lines.every((line) => whole(line.quantity, least, most))) return 'quantity is a whole number from 1 to 999';
}

const fieldsOf = ({ customer, email, due_date, lines }) => ({ customer, email, due_date, lines });

function create({ user, body }) {
  if (invalid(body)) return refuse(422, invalid(body));
  const invoice = addInvoice(user.company, fieldsOf(body));
  record(invoice, 'created');
  return reply(201, shown(invoice));
}

function edit(invoice, { body }) {
  if (invoice.status !== 'draft') return refuse(409, 'Only a draft can be edited');
  const fields = fieldsOf({ ...invoice, ...body });
  const problem = invalid(fields, { anyQuantity: bug('edit-skips-validation') });
  if (problem) return refuse(422, problem);
  Object.assign(invoice, fields, bug('due-date-edit-lost') ? { due_date: invoice.due_date } : {});
  record(invoice, 'edited');
  return reply(200, shown({ ...invoice, ...fields }));
}

function send({ user, body: { ids } }) {
  if (!Array.isArray(ids) || ids.length === 0) return refuse(422, 'ids are required');
  const chosen = ids.map((id) => find(user, id));
  if (chosen.includes(undefined)) return refuse(404, 'No such invoice');
  if (chosen.some((invoice) => invoice.status !== 'draft')) return refuse(409, 'Only a draft can be sent');
  for (const invoice of chosen) invoice.status = 'queued';
  return reply(202, { queued: new Set(chosen).size });
}

export default {
  'POST /invoices': forOwner(create),
  'GET /invoices/:id': ofInvoice((invoice) => reply(200, shown(invoice))),
  'PATCH /invoices/:id': forOwner(ofInvoice(edit)),
  'POST /invoices/send': bug('viewer-can-send') ? send : forOwner(send),
};
