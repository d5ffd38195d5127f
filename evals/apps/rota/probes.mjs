import { dayFromNow, openTab, signIn } from './probe-client.mjs';

/** The new starter has no shifts and no time off, so that no date meets the seed data. */
async function harbour(url) {
  const manager = await signIn(url, 'harbour.manager');
  const starter = await signIn(url, 'harbour.starter');
  const draft = (fields) => ({
    personId: starter.user.id,
    date: dayFromNow(100),
    start: '09:00',
    end: '13:00',
    ...fields,
  });
  const plan = (fields) => manager.call('POST', '/shifts', draft(fields));
  const askForTimeOff = (person) => person.call('POST', '/time-off', { from: dayFromNow(100), to: dayFromNow(103) });
  async function offerShift() {
    const shift = await plan();
    await starter.call('POST', `/shifts/${shift.id}/offer`, { message: 'Dentist appointment' });
    return shift;
  }
  return { manager, starter, draft, plan, askForTimeOff, offerShift };
}

/** Runs in the page: holds the second rota answer back until `releaseRota()`, which resolves once it is handled. */
function holdSecondRota() {
  const realFetch = globalThis.fetch;
  let count = 0;
  globalThis.fetch = async (address, options) => {
    if (!address.startsWith('/api/rota') || ++count !== 2) return realFetch(address, options);
    const answer = await (await realFetch(address, options)).json();
    await new Promise((release) => {
      globalThis.releaseRota = () => {
        release();
        return new Promise((handled) => setTimeout(handled));
      };
    });
    return { ok: true, status: 200, json: () => answer };
  };
}

export default {
  'part-hours-over-limit': async ({ url }) => {
    const { manager, draft } = await harbour(url);
    return (await manager.send('POST', '/shifts', draft({ start: '08:00', end: '18:30' }))).ok;
  },

  'copy-skips-overlap': async ({ url }) => {
    const { manager, plan } = await harbour(url);
    const first = await plan();
    const second = await plan({ date: dayFromNow(105) });
    return (await manager.send('POST', `/shifts/${first.id}/copy`, { date: second.date })).ok;
  },

  'cleared-note-kept': async ({ url }) => {
    const { manager, starter, plan } = await harbour(url);
    const shift = await plan({ note: 'Bring the keys' });
    await manager.call('PUT', `/shifts/${shift.id}`, { ...shift, note: '' });
    const [stored] = await starter.call('GET', '/my-shifts');
    return stored.note !== '';
  },

  'delete-in-other-cafe': async ({ url }) => {
    const shift = await (await harbour(url)).plan();
    const outsider = await signIn(url, 'market.manager');
    return (await outsider.send('DELETE', `/shifts/${shift.id}`)).ok;
  },

  'stale-week': async ({ page }) => {
    const tab = await openTab(page, 'harbour.manager');
    await tab.addInitScript(holdSecondRota);
    await tab.goto('/rota');
    await tab.getByRole('table').waitFor();
    await tab.getByRole('button', { name: 'Next week' }).click();
    await tab.getByRole('button', { name: 'Next week' }).click();
    await tab.getByRole('table').waitFor();
    await tab.waitForFunction(() => Boolean(globalThis.releaseRota));
    await tab.evaluate(() => globalThis.releaseRota());
    const monday = await tab.getByRole('columnheader').nth(1).textContent();
    return !(await tab.getByRole('heading', { level: 2 }).textContent()).includes(monday);
  },

  'double-request': async ({ url }) => {
    const { starter } = await harbour(url);
    await starter.postTwice('/time-off', { from: dayFromNow(100), to: dayFromNow(103) });
    return (await starter.call('GET', '/time-off')).length > 1;
  },

  'thirty-day-months': async ({ url }) => {
    const { starter } = await harbour(url);
    const year = new Date().getUTCFullYear() + 1;
    const request = await starter.call('POST', '/time-off', { from: `${year}-07-30`, to: `${year}-08-02` });
    return request.days !== 4;
  },

  'last-day-off-bookable': async ({ url }) => {
    const { manager, starter, draft, askForTimeOff } = await harbour(url);
    const request = await askForTimeOff(starter);
    await manager.call('POST', `/time-off/${request.id}/approve`);
    return (await manager.send('POST', '/shifts', draft({ date: request.to }))).ok;
  },

  'decline-reason-lost': async ({ url }) => {
    const { manager, starter, askForTimeOff } = await harbour(url);
    const request = await askForTimeOff(starter);
    await manager.call('POST', `/time-off/${request.id}/decline`, { reason: 'Regatta week' });
    const [stored] = await starter.call('GET', '/time-off');
    return stored.reason !== 'Regatta week';
  },

  'own-request-approved': async ({ url }) => {
    const { manager, askForTimeOff } = await harbour(url);
    const request = await askForTimeOff(manager);
    return (await manager.send('POST', `/time-off/${request.id}/approve`)).ok;
  },

  'old-cut-off': async ({ url }) => {
    const { starter, plan } = await harbour(url);
    // A start 32 to 36 hours from now, early enough for the shift to end on the same day.
    const moment = new Date(Date.now() + 36 * 3_600_000);
    const hour = Math.min(moment.getUTCHours(), 21);
    const time = (value) => `${String(value).padStart(2, '0')}:00`;
    const shift = await plan({ date: moment.toISOString().slice(0, 10), start: time(hour), end: time(hour + 2) });
    return (await starter.send('POST', `/shifts/${shift.id}/offer`)).ok;
  },

  'refusal-shown-as-success': async ({ url, page }) => {
    const { manager, plan, offerShift } = await harbour(url);
    const shift = await offerShift();
    await plan({ personId: manager.user.id, date: shift.date });
    const tab = await openTab(page, 'harbour.manager');
    await tab.goto('/cover');
    // Toasts go away by themselves, so the page keeps the first one.
    await tab.getByRole('status').evaluate((toasts) => {
      globalThis.firstToast = new Promise((resolve) => {
        new globalThis.MutationObserver(() => resolve(toasts.textContent)).observe(toasts, { childList: true });
      });
    });
    await tab.getByRole('listitem').filter({ hasText: 'Dentist appointment' }).getByRole('button').click();
    return (await tab.evaluate(() => globalThis.firstToast)).includes('is yours');
  },

  'offer-survives-reassignment': async ({ url }) => {
    const { manager, starter, offerShift } = await harbour(url);
    const shift = await offerShift();
    await manager.call('PUT', `/shifts/${shift.id}`, { ...shift, personId: manager.user.id });
    return (await starter.call('GET', '/cover')).some((offer) => offer.id === shift.id);
  },

  'take-button-cut-off': async ({ page }) => {
    const tab = await openTab(page, 'harbour.starter', { viewport: { width: 375, height: 667 } });
    await tab.goto('/cover');
    const button = tab.getByRole('button', { name: 'Take shift' }).first();
    await button.waitFor();
    const box = await button.boundingBox();
    return box.x + box.width > 375;
  },

  'manager-not-told': async ({ url }) => {
    const { manager, offerShift } = await harbour(url);
    const shift = await offerShift();
    const colleague = await signIn(url, 'harbour.staff1');
    await colleague.call('POST', `/cover/${shift.id}/take`);
    return (await manager.call('GET', '/inbox')).length === 0;
  },
};
