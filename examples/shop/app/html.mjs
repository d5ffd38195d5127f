class Html {
  constructor(text) {
    this.text = text;
  }
}

function markup(value) {
  if (Array.isArray(value)) return value.map(markup).join('');
  return value instanceof Html ? value.text : String(value).replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

/** A template whose values are escaped, unless they are templates too. */
export const html = (parts, ...values) => new Html(String.raw({ raw: parts }, ...values.map(markup)));

const menu = (user) => html`<nav aria-label="Main">
  <a href="/carts">Carts</a> <a href="/orders">Orders</a>
  ${user.role === 'admin' ? html`<a href="/coupons">Coupons</a>` : ''}
  <a href="/help">Help</a> <span>Signed in as ${user.name}</span>
</nav>`;

export const page = (title, user, content = '', status = 200) => ({
  status,
  type: 'text/html',
  text: html`<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width">
<title>${title} · Tea shop</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="/shop.css">
<script type="module" src="/shop.js"></script>
${user ? menu(user) : ''}
<main><h1>${title}</h1>${content}</main>
</html>`.text,
});
