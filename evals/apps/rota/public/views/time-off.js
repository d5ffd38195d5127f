import { api } from '../lib/api.js';
import { periodLabel } from '../lib/dates.js';
import { actionButton, field, h, valuesOf } from '../lib/dom.js';
import { remoteList } from '../lib/list.js';
import { toast } from '../lib/toast.js';

function requestForm(onSent) {
  const problem = h('p', { class: 'problem', role: 'alert' });
  const send = h('button', { class: 'primary' }, 'Send request');
  const onsubmit = async (event) => {
    event.preventDefault();
    send.disabled = true;
    problem.textContent = '';
    try {
      await api('POST', '/time-off', valuesOf(form));
      form.reset();
      toast('Request sent.');
      await onSent();
    } catch (error) {
      problem.textContent = error.message;
    }
    send.disabled = false;
  };
  const form = h(
    'form',
    { class: 'card', onsubmit },
    h(
      'div',
      { class: 'toolbar' },
      field('First day', { name: 'from', type: 'date', required: true }),
      field('Last day', { name: 'to', type: 'date', required: true }),
      field('Note (optional)', { name: 'note', maxlength: 120 }),
      send,
    ),
    problem,
  );
  return form;
}

export function timeOffView() {
  const list = remoteList({ path: '/time-off', empty: 'You have not asked for time off.', row });

  function withdraw(request) {
    return list.optimistic({
      item: request,
      becomes: { ...request, status: 'Withdrawn' },
      save: () => api('POST', `/time-off/${request.id}/withdraw`),
      done: 'Request withdrawn.',
    });
  }

  function row(request) {
    return h(
      'li',
      { class: 'row' },
      h(
        'div',
        {},
        h('strong', {}, periodLabel(request)),
        request.note && h('p', {}, request.note),
        request.reason && h('p', {}, `Manager’s reason: ${request.reason}`),
      ),
      h('span', { class: `badge ${request.status.toLowerCase()}` }, request.status),
      request.status === 'Pending' && actionButton('Withdraw', () => withdraw(request)),
    );
  }

  return [requestForm(list.reload), h('h2', {}, 'My requests'), list.element];
}
