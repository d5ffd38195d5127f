import { api } from './api.js';
import { h } from './dom.js';
import { toast, toastError } from './toast.js';

/** A list that loads its items from the API, and can change one before the server has answered. */
export function remoteList({ path, empty, row }) {
  const element = h('div', {}, h('p', { class: 'empty' }, 'Loading…'));
  let items = [];
  let loads = 0;

  function show(next) {
    items = next;
    element.replaceChildren(
      items.length ? h('ul', { class: 'list' }, items.map(row)) : h('p', { class: 'empty' }, empty),
    );
  }

  async function reload() {
    const load = ++loads;
    try {
      const loaded = await api('GET', path);
      if (load === loads) show(loaded);
    } catch (error) {
      element.replaceChildren(h('p', { class: 'problem', role: 'alert' }, error.message));
    }
  }

  /** Shows `becomes` in place of `item` at once (nothing, to remove it), and goes back if `save` fails. */
  async function optimistic({ item, becomes, save, done }) {
    const before = items;
    show(items.map((other) => (other === item ? becomes : other)).filter(Boolean));
    try {
      await save();
      toast(done);
    } catch (error) {
      show(before);
      toastError(error);
      await reload();
    }
  }

  void reload();
  return { element, reload, optimistic };
}
