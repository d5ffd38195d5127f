import { h } from './dom.js';

let render;

export function startRouter(onChange) {
  render = onChange;
  window.addEventListener('popstate', render);
  render();
}

export function navigate(address) {
  if (address !== location.pathname + location.search) history.pushState(null, '', address);
  render();
}

export function link(href, text, attributes) {
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    navigate(href);
  };
  return h('a', { href, onclick, ...attributes }, text);
}
