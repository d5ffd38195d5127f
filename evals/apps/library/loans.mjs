import { addDays, back, books, bug, isDay, loans, options, page, post, refuse, table, text, today } from './site.mjs';

const bookOf = (loan) => books.find((book) => book.id === loan.book);

function obstacle(loan, { ignoreReservation = false } = {}) {
  const { reservedBy } = bookOf(loan);
  if (loan.renewals >= (bug('third-renewal') ? 3 : 2)) return 'Renewal limit reached';
  if (bug('due-today-refused') ? loan.due <= today() : loan.due < today()) return 'Overdue';
  if (reservedBy && reservedBy !== loan.member && !ignoreReservation) return 'Reserved by another member';
}

function renew(loan) {
  loan.due = addDays(bug('renewal-from-today') ? today() : loan.due, 14);
  loan.renewals += 1;
}

function list({ user }) {
  const rows = loans
    .filter((loan) => loan.member === user)
    .sort((a, b) => a.due.localeCompare(b.due))
    .map((loan) => [
      text(bookOf(loan).title),
      loan.due,
      loan.renewals,
      obstacle(loan) ?? post(`/loans/${loan.id}/renew`, 'Renew'),
    ]);
  const style = bug('renew-off-screen') ? '<style>.loans{overflow:clip}.loans table{min-width:720px}</style>' : '';
  const loansTable = table(['Book', 'Due', 'Renewals', 'Action'], rows);
  return page('My loans', `${style}<div class="loans">${loansTable}</div>${post('/loans/renew-all', 'Renew all')}`);
}

function renewOne({ user, id }) {
  const loan = loans.find((each) => each.id === id);
  if (!loan) return refuse(404, 'No such loan');
  if (loan.member !== user && !bug('renew-for-others')) return refuse(403, 'This is not your loan');
  if (obstacle(loan)) return refuse(409, obstacle(loan));
  renew(loan);
  return back('/loans', 'Loan renewed');
}

function renewAll({ user }) {
  const ignoreReservation = bug('renew-all-ignores-reservation');
  const open = loans.filter((loan) => loan.member === user && !obstacle(loan, { ignoreReservation }));
  for (const loan of open) renew(loan);
  return back('/loans', `Renewed: ${open.length}`);
}

function desk({ role }) {
  if (role !== 'librarian') return refuse(403, 'Librarians only');
  const fields = `<label>Book <select name="book">${options(books.map((book) => book.title))}</select></label>
<label>Member <select name="member">${options(['mara', 'tom'])}</select></label>
<label>Due <input type="date" name="due" required></label>
<label>Reserved by <select name="reservedBy">${options(['nobody', 'mara', 'tom'])}</select></label>`;
  return page('Desk', `<p>Lending a book ends its earlier loan.</p>${post('/desk', 'Lend', fields)}`);
}

let lastLoan = loans.length;
function lend({ role, form }) {
  if (role !== 'librarian') return refuse(403, 'Librarians only');
  const book = books.find((each) => each.title === form.book);
  if (!book || !isDay(form.due)) return refuse(422, 'Choose a book and a due date');
  const earlier = loans.findIndex((loan) => loan.book === book.id);
  if (earlier >= 0) loans.splice(earlier, 1);
  book.reservedBy = form.reservedBy === 'nobody' ? undefined : form.reservedBy;
  loans.push({ id: ++lastLoan, book: book.id, member: form.member, due: form.due, renewals: 0 });
  return back('/desk', `Loan ${lastLoan} made`);
}

export default {
  'GET /loans': list,
  'POST /loans/:id/renew': renewOne,
  'POST /loans/renew-all': renewAll,
  'GET /desk': desk,
  'POST /desk': lend,
};
