import { setTimeout as wait } from 'node:timers/promises';
import { postTwiceAtOnce } from '../../lib/at-once.mjs';

async function as(url, user) {
  const headers = {};
  const call = async (route, body) => {
    const [method, path] = route.split(' ');
    const response = await fetch(url + path, { method, headers, body: JSON.stringify(body) });
    return { status: response.status, json: await response.json().catch(() => undefined) };
  };
  const get = async (path) => (await call(`GET ${path}`)).json;
  const tokens = (await call('POST /auth/login', { user, password: 'net-30-days' })).json;
  headers.authorization = `Bearer ${tokens.access_token}`;
  const cycles = async (count) => {
    const until = (await get('/health')).worker_cycles + count;
    while ((await get('/health')).worker_cycles < until) await wait(50);
  };
  return { url, headers, tokens, call, get, cycles };
}

const by = (user, probe) => async (given) => probe(await as(given.url, user));
const line = (quantity, unit_cents) => ({ text: 'Work', quantity, unit_cents });
const draft = (fields) => ({ customer: 'Ann', email: 'ann@example.com', due_date: '2020-01-01', ...fields });
const SENT = '/invoices/3';

export default {
  'due-date-edit-lost': by('olga', async ({ call, get }) => {
    await call('PATCH /invoices/1', { due_date: '2020-01-01' });
    return (await get('/invoices/1')).due_date !== '2020-01-01';
  }),
  'edit-skips-validation': by(
    'olga',
    async ({ call }) => (await call('PATCH /invoices/1', { lines: [line(0, 100)] })).status === 200,
  ),
  'vat-rounded-per-line': by(
    'olga',
    async ({ call }) => (await call('POST /invoices', draft({ lines: [line(1, 2), line(1, 2)] }))).json.vat_cents !== 1,
  ),
  'mail-sent-twice': by('olga', async ({ call, get, cycles }) => {
    await call('POST /invoices/send', { ids: [1] });
    await cycles(4);
    return (await get('/dev/outbox')).length !== 1;
  }),
  'batch-shares-number': by('olga', async ({ call, get, cycles }) => {
    await call('POST /invoices/send', { ids: [1, 2] });
    await cycles(1);
    return (await get('/invoices/1')).number === (await get('/invoices/2')).number;
  }),
  'viewer-can-send': by('vic', async ({ call }) => (await call('POST /invoices/send', { ids: [1] })).status === 202),
  'paid-turns-overdue': by('olga', async ({ call, get, cycles }) => {
    const { id } = (await call('POST /invoices', draft({ lines: [line(1, 100)] }))).json;
    await call('POST /invoices/send', { ids: [id] });
    await cycles(1);
    await call(`POST /invoices/${id}/payments`, { amount_cents: 119, reference: 'a' });
    await cycles(1);
    return (await get(`/invoices/${id}`)).status !== 'paid';
  }),
  'refusal-in-history': by('olga', async ({ call, get }) => {
    await call(`POST ${SENT}/payments`, { amount_cents: 1e6, reference: 'a' });
    return (await get(`${SENT}/history`)).some((entry) => entry.event === 'payment');
  }),
  'double-payment': by('olga', async ({ url, headers, get }) => {
    await postTwiceAtOnce(`${url}${SENT}/payments`, headers, JSON.stringify({ amount_cents: 100, reference: 'a' }));
    return (await get(SENT)).payments.length === 2;
  }),
  'no-refund': by('olga', async ({ call }) => {
    const { id } = (await call(`POST ${SENT}/payments`, { amount_cents: 100, reference: 'a' })).json;
    return (await call(`POST ${SENT}/payments/${id}/refund`)).status === 404;
  }),
  'due-to-exclusive': by(
    'olga',
    async ({ get }) => (await get(`/invoices?due_to=${(await get('/invoices/1')).due_date}`)).total === 0,
  ),
  'filter-after-paging': by('olga', async ({ get }) => (await get('/invoices?status=sent&limit=5')).items.length < 5),
  'limit-still-50': by('olga', async ({ get }) => (await get('/invoices?limit=100')).items.length > 20),
  'history-of-other-company': by('ben', async ({ call }) => (await call('GET /invoices/1/history')).status === 200),
  'refresh-after-logout': by('olga', async ({ call, tokens }) => {
    await call('POST /auth/logout');
    return (await call('POST /auth/refresh', tokens)).status === 200;
  }),
};
