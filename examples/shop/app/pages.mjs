import { adminOnly } from './accounts.mjs';
import { html, page } from './html.mjs';

export const redirect = (location, headers = {}) => ({ status: 303, headers: { location, ...headers } });

const table = (name, columns, rows) => html`<table aria-label="${name}">
  <thead><tr>${columns.map((column) => html`<th>${column}</th>`)}</tr></thead>
  <tbody>${rows.map((cells) => html`<tr>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`)}</tbody>
</table>`;

/** A form that shop.js posts to the API. */
const form = (action, button, fields = '', next = '') =>
  html`<form data-api="${action}" data-next="${next}">${fields}<button>${button}</button></form>`;

const loginForm = html`<form method="post" action="/login">
  <label>Email <input name="email" required></label>
  <label>Password <input name="password" type="password" required></label>
  <button>Sign in</button>
</form>`;

function cartPage(cart, products) {
  const api = `/api/carts/${cart.id}`;
  const items = cart.items.map(({ name, quantity, price }) => [name, quantity, `€${price * quantity}`]);
  const options = products.map(({ sku, name }) => html`<option value="${sku}">${name}</option>`);
  const item = html`<label for="sku">Product</label> <select id="sku" name="sku">${options}</select>
    <label>Quantity <input name="quantity" type="number" value="1" min="1"></label>`;
  return html`${table('Items', ['Product', 'Quantity', 'Price'], items)}
    ${form(`${api}/items`, 'Add', item)}
    ${form(`${api}/coupon`, 'Apply', html`<label>Coupon <input name="code" required></label>`)}
    <section aria-label="Summary">
      ${cart.coupons.map((code) => html`<p>Coupon ${code}</p>`)}
      <p><strong>Total: €${cart.total}</strong></p>
    </section>
    ${form(`${api}/checkout`, 'Place order', '', '/orders')}`;
}

export const loginRoutes = (accounts) => ({
  'GET /login': () => page('Sign in', undefined, loginForm),
  'POST /login': ({ body }) => {
    const cookie = accounts.signIn(body.email, body.password);
    if (cookie) return redirect('/carts', { 'set-cookie': cookie });
    return page('Sign in', undefined, html`<p role="alert">Wrong email or password</p>${loginForm}`, 401);
  },
});

export const pageRoutes = (store) => ({
  'GET /': () => redirect('/carts'),
  'GET /carts': ({ user }) => {
    const link = (cart) => html`<a href="/carts/${cart.id}">${cart.name}</a>`;
    const rows = store.list('carts', user).map((cart) => [link(cart), `€${store.priced(cart).total}`]);
    const create = form('/api/carts', 'Create cart', html`<label>Name <input name="name" required></label>`);
    return page('Carts', user, [create, table('Carts', ['Cart', 'Total'], rows)]);
  },
  'GET /carts/*': ({ id, user }) => {
    const cart = store.priced(store.find('carts', id, user));
    return page(cart.name, user, cartPage(cart, store.products));
  },
  'GET /orders': ({ user }) => {
    const rows = store.list('orders', user).map(({ id, cart, total }) => [id, cart, `€${total}`]);
    return page('Orders', user, table('Orders', ['Order', 'Cart', 'Total'], rows));
  },
  'GET /coupons': ({ user }) => {
    adminOnly(user);
    const rows = [...store.coupons.values()].map(({ code, amount }) => [code, `€${amount}`]);
    const fields = html`<label>Code <input name="code" required></label>
      <label>Amount <input name="amount" type="number" min="1" required></label>`;
    const create = form('/api/coupons', 'Create coupon', fields);
    return page('Coupons', user, [create, table('Coupons', ['Code', 'Amount'], rows)]);
  },
  'GET /help': ({ user }) =>
    page(
      'Help',
      user,
      html`<p>A total includes €5 for delivery when the goods, before coupons, cost less than €50.</p>`,
    ),
});
