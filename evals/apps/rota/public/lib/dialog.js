import { h, valuesOf } from './dom.js';
import { toastError } from './toast.js';

/** Opens a modal form. It closes when `onSubmit` succeeds, and shows the error when that fails. */
export function openDialog({ title, content, submitLabel, onSubmit, actions = [] }) {
  const problem = h('p', { class: 'problem', role: 'alert' });
  const submit = onSubmit && h('button', { class: 'primary' }, submitLabel);
  const button = ({ label, run }) => {
    const onclick = () => {
      dialog.close();
      run?.();
    };
    return h('button', { type: 'button', onclick }, label);
  };
  const onsubmit = async (event) => {
    event.preventDefault();
    submit.disabled = true;
    problem.textContent = '';
    try {
      await onSubmit(valuesOf(event.target));
      dialog.close();
    } catch (error) {
      if (dialog.open) problem.textContent = error.message;
      else toastError(error);
      submit.disabled = false;
    }
  };
  const buttons = [...actions, { label: onSubmit ? 'Cancel' : 'Close' }].map(button);
  const dialog = h(
    'dialog',
    { 'aria-label': title, onclose: () => dialog.remove() },
    h('form', { onsubmit }, h('h2', {}, title), content, problem, h('div', { class: 'actions' }, buttons, submit)),
  );
  document.body.append(dialog);
  dialog.showModal();
}
