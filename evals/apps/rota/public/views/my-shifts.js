import { api } from '../lib/api.js';
import { shiftLabel } from '../lib/dates.js';
import { openDialog } from '../lib/dialog.js';
import { actionButton, field, h } from '../lib/dom.js';
import { remoteList } from '../lib/list.js';
import { toast } from '../lib/toast.js';

export function myShiftsView() {
  const list = remoteList({ path: '/my-shifts', empty: 'You have no shifts coming up.', row });

  function offer(shift) {
    openDialog({
      title: 'Offer for cover',
      content: [h('p', {}, shiftLabel(shift)), field('Message (optional)', { name: 'message', maxlength: 120 })],
      submitLabel: 'Offer shift',
      async onSubmit(values) {
        await api('POST', `/shifts/${shift.id}/offer`, values);
        await list.reload();
        toast('Your shift is on the cover board.');
      },
    });
  }

  function withdraw(shift) {
    return list.optimistic({
      item: shift,
      becomes: { ...shift, offered: false },
      save: () => api('DELETE', `/shifts/${shift.id}/offer`),
      done: 'Offer withdrawn.',
    });
  }

  function row(shift) {
    return h(
      'li',
      { class: 'row' },
      h('div', {}, h('strong', {}, shiftLabel(shift)), shift.note && h('p', {}, shift.note)),
      shift.offered && h('span', { class: 'badge' }, 'On offer'),
      shift.offered
        ? actionButton('Withdraw offer', () => withdraw(shift))
        : actionButton('Offer for cover', () => offer(shift)),
    );
  }

  return list.element;
}
