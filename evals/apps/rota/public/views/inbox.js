import { longDay } from '../lib/dates.js';
import { h } from '../lib/dom.js';
import { remoteList } from '../lib/list.js';

function row({ text, at }) {
  const received = `Received ${longDay(at.slice(0, 10))}, ${at.slice(11, 16)}`;
  return h('li', { class: 'row' }, h('div', {}, text, h('p', {}, received)));
}

export const inboxView = () => remoteList({ path: '/inbox', empty: 'You have no messages.', row }).element;
