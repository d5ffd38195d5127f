import { h } from './dom.js';

export function toast(text, tone = 'success') {
  const element = h('p', { class: `toast ${tone}` }, text);
  document.querySelector('#toasts').append(element);
  setTimeout(() => element.remove(), 7000);
}

export const toastError = (error) => toast(error.message, 'failure');
