// What every part of the service shares: the switches, the data and the shape of a reply.
const switches = new Set((process.env.BUGS ?? '').split(','));
export const bug = (id) => switches.has(id);

export const day = (offset = 0) => new Date(Date.now() + offset * 86_400_000).toISOString().slice(0, 10);
export const isDay = (text) =>
  /^\d{4}-\d\d-\d\d$/.test(text) && Date.parse(text) > 0 && new Date(text).toISOString().startsWith(text);

export const users = new Map([
  ['olga', { name: 'olga', company: 'alder', role: 'owner' }],
  ['vic', { name: 'vic', company: 'alder', role: 'viewer' }],
  ['ben', { name: 'ben', company: 'birch', role: 'owner' }],
]);

export const invoices = [];
export const outbox = [];

export function addInvoice(company, fields) {
  const invoice = { id: invoices.length + 1, company, status: 'draft', number: null, payments: [], history: [] };
  invoices.push(Object.assign(invoice, fields));
  return invoice;
}

export const record = (invoice, event, amount) => invoice.history.push({ at: new Date().toISOString(), event, amount });

export const nextNumber = (company) =>
  Math.max(0, ...invoices.filter((invoice) => invoice.company === company).map((invoice) => invoice.number ?? 0)) + 1;

const CUSTOMERS = ['Fern Bakery', 'Harbour Cycles', 'Kite School', 'Low Tide Cafe'];
for (let index = 0; index < 28; index++) {
  const company = index < 26 ? 'alder' : 'birch';
  const invoice = addInvoice(company, {
    customer: CUSTOMERS[index % 4],
    email: `customer${index % 4}@example.com`,
    due_date: day(index + 3),
    lines: [{ text: 'Service', quantity: 1, unit_cents: 1000 * (index + 1) }],
  });
  record(invoice, 'created');
  if (index % 3 !== 2) continue;
  Object.assign(invoice, { status: 'sent', number: nextNumber(company) });
  record(invoice, 'sent');
}

export function amounts({ lines, payments }) {
  const sum = (values) => values.reduce((total, value) => total + value, 0);
  const nets = lines.map((line) => line.quantity * line.unit_cents);
  const vatOf = (cents) => Math.round((cents * 19) / 100);
  const vat = bug('vat-rounded-per-line') ? sum(nets.map(vatOf)) : vatOf(sum(nets));
  const total = sum(nets) + vat;
  const paid = sum(payments.filter((payment) => !payment.refunded).map((payment) => payment.amount_cents));
  return { net_cents: sum(nets), vat_cents: vat, total_cents: total, balance_cents: total - paid };
}

export function shown(invoice) {
  const { id, number, status, customer, email, due_date, lines, payments } = invoice;
  return { id, number, status, customer, email, due_date, lines, ...amounts(invoice), payments };
}

export const reply = (status, body) => ({ status, body });
export const refuse = (status, error) => reply(status, { error });

export const find = (user, id) => invoices.find((invoice) => invoice.id === id && invoice.company === user.company);

/** Wraps a handler of one invoice of the caller's company. */
export const ofInvoice = (handler) => (request) => {
  const invoice = find(request.user, request.ids[0]);
  return invoice ? handler(invoice, request) : refuse(404, 'No such invoice');
};

export const forOwner = (handler) => (request) =>
  request.user.role === 'owner' ? handler(request) : refuse(403, 'Viewers can only read');
