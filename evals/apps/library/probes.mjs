import { postTwiceAtOnce } from '../../lib/at-once.mjs';

const login = (account) => ({ account, password: 'shelf-2-shelf' });
const slot = (hour, more) => ({ room: 'Attic', day: '2999-01-01', hour, hours: 1, ...more });

async function as(url, account) {
  const send = (path, form, headers) =>
    fetch(url + path, { method: 'POST', body: new URLSearchParams(form), headers, redirect: 'manual' });
  const cookie = (await send('/login', login(account))).headers.get('set-cookie').split(';')[0];
  const get = async (path) => (await fetch(url + path, { headers: { cookie } })).text();
  return {
    cookie,
    get,
    accepts: async (path, form) => (await send(path, form, { cookie })).status === 303,
    due: async (title) => Date.parse(new RegExp(`${title}</td><td>([\\d-]+)`).exec(await get('/loans'))[1]),
  };
}

const asMara = (probe) => async (given) => probe(await as(given.url, 'mara'), given);

async function opened(page, path, options) {
  const tab = await page(options);
  await tab.request.post('/login', { form: login('mara') });
  await tab.goto(path);
  return tab;
}

export default {
  'renewal-from-today': asMara(async (mara) => {
    const before = await mara.due('Marsh Birds');
    await mara.accepts('/loans/5/renew');
    return (await mara.due('Marsh Birds')) - before !== 14 * 86_400_000;
  }),
  'third-renewal': asMara(async (mara) => {
    await mara.accepts('/loans/1/renew');
    await mara.accepts('/loans/1/renew');
    return mara.accepts('/loans/1/renew');
  }),
  'due-today-refused': asMara(async (mara) => !(await mara.accepts('/loans/2/renew'))),
  'renew-for-others': asMara((mara) => mara.accepts('/loans/6/renew')),
  'renew-all-ignores-reservation': asMara(async (mara) => {
    const before = await mara.due('Evening Trains');
    await mara.accepts('/loans/renew-all');
    return (await mara.due('Evening Trains')) !== before;
  }),
  'renew-off-screen': async ({ page }) => {
    const tab = await opened(page, '/loans', { viewport: { width: 375, height: 667 } });
    return (await tab.getByRole('button', { name: 'Renew', exact: true }).first().boundingBox()).x > 375;
  },
  'booking-note-lost': asMara(async (mara) => {
    await mara.accepts('/rooms', slot(9, { note: 'Projector' }));
    return !(await mara.get('/rooms')).includes('Projector');
  }),
  'booking-past-closing': asMara((mara) => mara.accepts('/rooms', slot(17, { hours: 2 }))),
  'simultaneous-bookings': asMara(async ({ cookie }, { url }) => {
    const statuses = await postTwiceAtOnce(`${url}/rooms`, { cookie }, String(new URLSearchParams(slot(9))));
    return statuses.every((status) => status === 303);
  }),
  'move-onto-taken-slot': asMara(async (mara) => {
    await mara.accepts('/rooms', slot(9));
    await mara.accepts('/rooms', slot(10));
    return mara.accepts('/rooms/2/move', { hour: 9 });
  }),
  'cancelled-slot-stays-taken': asMara(async (mara) => {
    await mara.accepts('/rooms', slot(9));
    await mara.accepts('/rooms/1/cancel');
    return !(await mara.accepts('/rooms', slot(9)));
  }),
  'last-page-missing': asMara(async (mara) => !(await mara.get('/books?page=3')).includes('>Next<')),
  'paging-drops-filter': asMara(async (mara) => !/available=on[^"]*">Next/.test(await mara.get('/books?available=on'))),
  'long-title-cut': async ({ page }) =>
    (await opened(page, '/books')).getByText('Volume Two').evaluate((title) => title.scrollWidth > title.clientWidth),
  'no-csv': asMara(async (mara) => !(await mara.get('/books')).includes('CSV')),
  'member-adds-book': asMara((mara) => mara.accepts('/books', { title: 'Mine' })),
};
