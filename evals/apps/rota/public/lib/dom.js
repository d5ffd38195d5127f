/** Builds an element. Attributes named `on…` are listeners; empty attributes and children are left out. */
export function h(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith('on')) element.addEventListener(name.slice(2), value);
    else if (value) element.setAttribute(name, value === true ? '' : value);
  }
  element.append(...children.flat().filter(Boolean));
  return element;
}

export const field = (label, attributes) => h('label', {}, label, h('input', attributes));

export function selectField(label, attributes, rows, selectedId) {
  const options = rows.map(({ id, name }) => h('option', { value: id, selected: id === selectedId }, name));
  return h('label', {}, label, h('select', { 'aria-label': label, ...attributes }, options));
}

export const valuesOf = (form) => Object.fromEntries(new FormData(form));

/** For buttons that move or vanish when pressed: the second half of a double click would hit another one. */
export const actionButton = (text, action, attributes) =>
  h('button', { type: 'button', onclick: (event) => event.detail < 2 && action(), ...attributes }, text);
