import { back, books, bug, loans, page, post, refuse, table, text } from './site.mjs';

const PAGE_SIZE = 5;
const status = (book) => (loans.some((loan) => loan.book === book.id) ? 'On loan' : 'Available');

const matches = ({ q = '', available }) =>
  books
    .filter((book) => [book.title, book.author].some((field) => field.toLowerCase().includes(q.trim().toLowerCase())))
    .filter((book) => !available || status(book) === 'Available');

function list({ query, role }) {
  const { q = '', available = '' } = query;
  const found = matches(query);
  const number = Math.max(1, Math.floor(query.page) || 1);
  const pages = (bug('last-page-missing') ? Math.floor : Math.ceil)(found.length / PAGE_SIZE);
  const link = (label, to) => {
    const kept = bug('paging-drops-filter') ? { q } : { q, available };
    return `<a href="/books?${text(new URLSearchParams({ ...kept, page: to }))}">${label}</a> `;
  };
  const rows = found
    .slice((number - 1) * PAGE_SIZE, number * PAGE_SIZE)
    .map((book) => [`<div class="title">${text(book.title)}</div>`, text(book.author), status(book)]);
  const fields = '<label>Title <input name="title" required></label><label>Author <input name="author"></label>';
  const parts = [
    bug('long-title-cut') && '<style>.title{max-width:18em;white-space:nowrap;overflow:hidden}</style>',
    `<form><label>Search <input name="q" value="${text(q)}"></label>
<label><input type="checkbox" name="available" ${available && 'checked'}> Available only</label><button>Search</button></form>`,
    `<p>Matches: ${found.length}</p>`,
    found.length ? table(['Title', 'Author', 'Status'], rows) : '<p>No books found</p>',
    number > 1 && link('Previous', number - 1),
    number < pages && link('Next', number + 1),
    !bug('no-csv') && `<a href="/books.csv?${text(new URLSearchParams({ q, available }))}">Download CSV</a>`,
    role === 'librarian' && `<h2>Add a book</h2>${post('/books', 'Add book', fields)}`,
  ];
  return page('Catalogue', parts.filter(Boolean).join('\n'));
}

function csv({ query }) {
  if (bug('no-csv')) return refuse(404, 'No such page');
  const rows = [
    ['Title', 'Author', 'Status'],
    ...matches(query).map((book) => [book.title, book.author, status(book)]),
  ];
  return { csv: rows.map((row) => row.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(',')).join('\r\n') };
}

function add({ role, form: { title = '', author = '' } }) {
  if (role !== 'librarian' && !bug('member-adds-book')) return refuse(403, 'Librarians only');
  if (!title.trim()) return refuse(422, 'A book needs a title');
  books.push({ id: books.length + 1, title: title.trim(), author });
  return back('/books', 'Book added');
}

export default { 'GET /books': list, 'GET /books.csv': csv, 'POST /books': add };
