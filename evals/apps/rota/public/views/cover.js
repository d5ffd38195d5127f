import { api } from '../lib/api.js';
import { shiftLabel } from '../lib/dates.js';
import { actionButton, h } from '../lib/dom.js';
import { remoteList } from '../lib/list.js';
import { session } from '../lib/session.js';

export function coverView() {
  const list = remoteList({ path: '/cover', empty: 'Nobody is looking for cover.', row });

  function take(offer) {
    return list.optimistic({
      item: offer,
      async save() {
        await api('POST', `/cover/${offer.id}/take`);
      },
      done: `The shift on ${shiftLabel(offer)} is yours.`,
    });
  }

  function row(offer) {
    return h(
      'li',
      { class: 'offer' },
      h('strong', {}, shiftLabel(offer)),
      h('div', {}, `Offered by ${offer.by}`, offer.message && h('p', {}, offer.message)),
      offer.byId === session.user.id
        ? h('span', { class: 'badge' }, 'Your offer')
        : actionButton('Take shift', () => take(offer), { class: 'primary' }),
    );
  }

  return list.element;
}
