// The background job: it numbers and mails queued invoices, and marks overdue ones.
import { bug, day, invoices, nextNumber, outbox, record } from './store.mjs';

export const worker = { cycles: 0 };
const unconfirmed = [];

const mail = (invoice) => outbox.push({ to: invoice.email, invoice: invoice.id, subject: `Invoice ${invoice.number}` });

export function cycle() {
  worker.cycles += 1;
  const queued = invoices.filter((invoice) => invoice.status === 'queued');
  const atStart = new Map(queued.map(({ company }) => [company, nextNumber(company)]));
  for (const invoice of queued) {
    invoice.number = bug('batch-shares-number') ? atStart.get(invoice.company) : nextNumber(invoice.company);
    invoice.status = 'sent';
    record(invoice, 'sent');
    mail(invoice);
    if (bug('mail-sent-twice')) unconfirmed.push({ invoice, again: worker.cycles + 3 });
  }
  while (unconfirmed[0]?.again <= worker.cycles) mail(unconfirmed.shift().invoice);
  const open = bug('paid-turns-overdue') ? ['sent', 'paid'] : ['sent'];
  for (const invoice of invoices)
    if (open.includes(invoice.status) && invoice.due_date < day()) invoice.status = 'overdue';
}
