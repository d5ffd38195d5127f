// What every part of the library shares: the switches, the data and the page frame.
const switches = new Set((process.env.BUGS ?? '').split(','));
export const bug = (id) => switches.has(id);

export const addDays = (day, days) => new Date(Date.parse(day) + days * 86_400_000).toISOString().slice(0, 10);
export const today = () => new Date().toISOString().slice(0, 10);
export const isDay = (text) => /^\d{4}-\d\d-\d\d$/.test(text) && Date.parse(text) > 0 && addDays(text, 0) === text;

export const users = { mara: 'member', tom: 'member', iris: 'librarian' };

export const books = [
  ['Apples of the North', 'Ruth Okafor'],
  ['Bridges in Winter', 'Leo Marsh'],
  ['A Complete and Unabridged History of the Lighthouses of the Western Coast, Volume Two', 'Ada Finch'],
  ['Deep Soil', 'Ruth Okafor'],
  ['Evening Trains', 'Sam Idris'],
  ['Ferns', 'Leo Marsh'],
  ['Glass Harbour', 'Ada Finch'],
  ['Honey and Salt Roads', 'Sam Idris'],
  ['Island Post', 'Ruth Okafor'],
  ['Junction Nine', 'Leo Marsh'],
  ['Kites', 'Ada Finch'],
  ['Low Tide', 'Sam Idris'],
  ['Marsh Birds', 'Ruth Okafor'],
  ['Night Ferry', 'Leo Marsh'],
  ['Orchard Walls', 'Ada Finch'],
  ['Paper Boats', 'Sam Idris'],
].map(([title, author], index) => ({ id: index + 1, title, author }));
books[4].reservedBy = 'tom';

export const loans = [
  [1, 'mara', 5],
  [2, 'mara', 0],
  [4, 'mara', -3],
  [5, 'mara', 8],
  [13, 'mara', 11],
  [14, 'tom', 6],
].map(([book, member, days], index) => ({ id: index + 1, book, member, due: addDays(today(), days), renewals: 0 }));

export const text = (value) => String(value).replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
export const options = (values) => values.map((value) => `<option>${text(value)}</option>`).join('');
export const post = (action, label, fields = '') =>
  `<form method="post" action="${action}">${fields}<button>${label}</button></form>`;
export const table = (heads, rows) =>
  `<table><tr>${heads.map((head) => `<th>${head}</th>`).join('')}</tr>
${rows.map((cells) => `<tr>${cells.map((cell) => `<td>${cell}</td>`).join('')}</tr>`).join('\n')}</table>`;

/** Handlers answer with a page, a redirect that carries a notice, or a refusal. */
export const page = (title, body, status = 200) => ({ title, body, status });
export const back = (to, notice) => ({ to, notice });
export const refuse = (status, why) => page('Not possible', `<p role="alert">${why}</p>`, status);
