import { api } from '../lib/api.js';
import { periodLabel } from '../lib/dates.js';
import { openDialog } from '../lib/dialog.js';
import { actionButton, field, h } from '../lib/dom.js';
import { remoteList } from '../lib/list.js';
import { cafeName } from '../lib/session.js';
import { toast } from '../lib/toast.js';

export function approvalsView() {
  const list = remoteList({ path: '/approvals', empty: 'No requests are waiting.', row });

  function approve(request) {
    return list.optimistic({
      item: request,
      save: () => api('POST', `/time-off/${request.id}/approve`),
      done: `Time off approved for ${request.name}.`,
    });
  }

  function decline(request) {
    openDialog({
      title: 'Decline request',
      content: [
        h('p', {}, `${request.name}, ${periodLabel(request)}`),
        field('Reason', { name: 'reason', maxlength: 120 }),
      ],
      submitLabel: 'Decline request',
      async onSubmit(values) {
        await api('POST', `/time-off/${request.id}/decline`, values);
        await list.reload();
        toast(`Time off declined for ${request.name}.`);
      },
    });
  }

  function row(request) {
    return h(
      'li',
      { class: 'row' },
      h(
        'div',
        {},
        h('strong', {}, `${request.name} (${cafeName(request.cafeId)})`),
        h('p', {}, periodLabel(request)),
        request.note && h('p', {}, request.note),
      ),
      actionButton('Decline', () => decline(request)),
      actionButton('Approve', () => approve(request), { class: 'primary' }),
    );
  }

  return list.element;
}
