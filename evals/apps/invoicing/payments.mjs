import { setTimeout as wait } from 'node:timers/promises';
import { amounts, bug, forOwner, ofInvoice, record, refuse, reply } from './store.mjs';

let lastPayment = 0;

async function pay(invoice, { body: { amount_cents, reference } }) {
  if (!Number.isInteger(amount_cents) || amount_cents < 1) return refuse(422, 'amount_cents is a whole number above 0');
  if (typeof reference !== 'string' || !reference) return refuse(422, 'reference is required');
  const known = invoice.payments.find((payment) => payment.reference === reference);
  if (known) return reply(200, known);
  if (['draft', 'queued'].includes(invoice.status)) return refuse(409, 'The invoice has not been sent');
  if (amount_cents > amounts(invoice).balance_cents) {
    if (bug('refusal-in-history')) record(invoice, 'payment', amount_cents);
    return refuse(422, 'The amount is above the balance');
  }
  if (bug('double-payment')) await wait(150);
  const payment = { id: ++lastPayment, amount_cents, reference, refunded: false };
  invoice.payments.push(payment);
  record(invoice, 'payment', amount_cents);
  if (amounts(invoice).balance_cents <= 0) invoice.status = 'paid';
  return reply(201, payment);
}

function refund(invoice, { ids }) {
  const payment = invoice.payments.find((each) => each.id === ids[1]);
  if (!payment) return refuse(404, 'No such payment');
  if (payment.refunded) return refuse(409, 'Already refunded');
  payment.refunded = true;
  if (invoice.status === 'paid') invoice.status = 'sent';
  record(invoice, 'refund', payment.amount_cents);
  return reply(200, payment);
}

export default {
  'POST /invoices/:id/payments': forOwner(ofInvoice(pay)),
  ...(bug('no-refund') ? {} : { 'POST /invoices/:id/payments/:id/refund': forOwner(ofInvoice(refund)) }),
};
