import { api } from '../lib/api.js';
import { addDays, isDate, longDay, mondayOf } from '../lib/dates.js';
import { h, selectField } from '../lib/dom.js';
import { navigate } from '../lib/router.js';
import { cafeName, session } from '../lib/session.js';
import { rotaGrid } from './rota-grid.js';

let board;
let latestLoad = 0;

async function load(cafe, week) {
  const thisLoad = ++latestLoad;
  const content = await api('GET', `/rota?cafe=${cafe}&week=${week}`).then(rotaGrid, (error) =>
    h('p', { class: 'problem', role: 'alert' }, error.message),
  );
  if (thisLoad !== latestLoad) return;
  board.replaceChildren(content);
}

function selection() {
  const query = new URLSearchParams(location.search);
  const asked = session.cafes.find((cafe) => cafe.id === Number(query.get('cafe')));
  return {
    cafe: asked?.id ?? session.user.cafeId ?? session.cafes[0].id,
    week: mondayOf(isDate(query.get('week')) ? query.get('week') : session.today),
  };
}

export function rotaView() {
  const { cafe, week } = selection();
  const go = (change) => navigate(`/rota?${new URLSearchParams({ cafe, week, ...change })}`);
  const weekButton = (id, text, monday) => h('button', { id, onclick: () => go({ week: monday }) }, text);
  board = h('div', {}, h('p', { class: 'empty' }, 'Loading…'));
  void load(cafe, week);
  return [
    h(
      'div',
      { class: 'toolbar' },
      selectField('Café', { id: 'cafe', onchange: (event) => go({ cafe: event.target.value }) }, session.cafes, cafe),
      weekButton('previous-week', 'Previous week', addDays(week, -7)),
      weekButton('this-week', 'This week', mondayOf(session.today)),
      weekButton('next-week', 'Next week', addDays(week, 7)),
    ),
    h('h2', {}, `${cafeName(cafe)}: ${longDay(week)} – ${longDay(addDays(week, 6))}`),
    board,
  ];
}
