import { bug, find, invoices, isDay, outbox, refuse, reply, shown } from './store.mjs';

function list({ user, query: { status, customer, due_from, due_to, limit = '10', page = '1' } }) {
  if (![limit, page].every((value) => /^[1-9]\d*$/.test(value))) return refuse(422, 'limit and page count from 1');
  if (![due_from, due_to].every((value) => !value || isDay(value))) return refuse(422, 'A date is YYYY-MM-DD');
  const size = Math.min(Number(limit), bug('limit-still-50') ? 50 : 20);
  const cut = (found) => found.slice((page - 1) * size, page * size);
  const hasStatus = (invoice) => !status || invoice.status === status;
  const found = invoices
    .filter((invoice) => invoice.company === user.company)
    .filter((invoice) => !customer || invoice.customer.toLowerCase().includes(customer.toLowerCase()))
    .filter((invoice) => !due_from || invoice.due_date >= due_from)
    .filter((invoice) => !due_to || (bug('due-to-exclusive') ? invoice.due_date < due_to : invoice.due_date <= due_to));
  const items = bug('filter-after-paging') ? cut(found).filter(hasStatus) : cut(found.filter(hasStatus));
  return reply(200, { total: found.filter(hasStatus).length, items: items.map(shown) });
}

function history({ user, ids: [id] }) {
  const invoice = bug('history-of-other-company') ? invoices.find((each) => each.id === id) : find(user, id);
  return invoice ? reply(200, invoice.history) : refuse(404, 'No such invoice');
}

function mails({ user, query: { to } }) {
  const own = outbox.filter((mail) => find(user, mail.invoice) && (!to || mail.to === to));
  return reply(200, own);
}

export default { 'GET /invoices': list, 'GET /invoices/:id/history': history, 'GET /dev/outbox': mails };
