import { api } from '../lib/api.js';
import { addDays, shiftLabel } from '../lib/dates.js';
import { openDialog } from '../lib/dialog.js';
import { field, h, selectField } from '../lib/dom.js';
import { toast, toastError } from '../lib/toast.js';

const dayField = (value) => field('Day', { name: 'date', type: 'date', value, required: true });

const shiftFields = (rota, shift) => [
  selectField('Person', { name: 'personId' }, rota.people, shift.personId),
  dayField(shift.date),
  field('Start', { name: 'start', type: 'time', value: shift.start, required: true }),
  field('End', { name: 'end', type: 'time', value: shift.end, required: true }),
  field('Note (optional)', { name: 'note', value: shift.note, maxlength: 120 }),
];

function summary(rota, shift) {
  const person = rota.people.find(({ id }) => id === shift.personId);
  return h('p', {}, `${person.name}, ${shiftLabel(shift)}`);
}

const saver = (editor, method, path, done) => async (values) => {
  const body = values.personId ? { ...values, personId: Number(values.personId) } : values;
  editor.put(await api(method, path, body));
  toast(done);
};

function copyShift(editor, shift) {
  openDialog({
    title: 'Copy shift',
    content: [summary(editor.rota, shift), dayField(addDays(shift.date, 1))],
    submitLabel: 'Copy shift',
    onSubmit: saver(editor, 'POST', `/shifts/${shift.id}/copy`, 'Shift copied.'),
  });
}

function deleteShift(editor, shift) {
  openDialog({
    title: 'Delete this shift?',
    content: summary(editor.rota, shift),
    submitLabel: 'Delete shift',
    onSubmit() {
      editor.drop(shift);
      api('DELETE', `/shifts/${shift.id}`).then(
        () => toast('Shift deleted.'),
        (error) => {
          editor.put(shift);
          toastError(error);
        },
      );
    },
  });
}

export function addShift(editor, slot) {
  openDialog({
    title: 'Add shift',
    content: shiftFields(editor.rota, { start: '09:00', end: '17:00', ...slot }),
    submitLabel: 'Add shift',
    onSubmit: saver(editor, 'POST', '/shifts', 'Shift added.'),
  });
}

export function openShift(editor, shift) {
  const { rota } = editor;
  const actions = [
    rota.canDelete && { label: 'Delete', run: () => deleteShift(editor, shift) },
    rota.canEdit && { label: 'Copy to…', run: () => copyShift(editor, shift) },
  ].filter(Boolean);
  if (!rota.canEdit) {
    openDialog({ title: 'Shift', content: [summary(rota, shift), shift.note && h('p', {}, shift.note)], actions });
    return;
  }
  openDialog({
    title: 'Edit shift',
    content: shiftFields(rota, shift),
    submitLabel: 'Save',
    onSubmit: saver(editor, 'PUT', `/shifts/${shift.id}`, 'Shift saved.'),
    actions,
  });
}
