import { adminOnly } from './accounts.mjs';
import { Refusal } from './store.mjs';

const reply = (json, status = 200) => ({ status, json });

/** The JSON API. Each handler gets the caller, the body, and the part of the path that `*` stands for. */
export function apiRoutes(store) {
  const cartOf = ({ id, user }) => store.find('carts', id, user);
  const changeCart = (change) => (call) => {
    change(cartOf(call), call.body);
    return reply(store.priced(cartOf(call)));
  };
  return {
    'GET /api/me': ({ user }) => reply(user),
    'GET /api/products': () => reply(store.products),
    'GET /api/carts': ({ user }) => reply(store.list('carts', user).map((cart) => store.priced(cart))),
    'POST /api/carts': ({ user, body }) => reply(store.priced(store.createCart(user, body)), 201),
    'GET /api/carts/*': (call) => reply(store.priced(cartOf(call))),
    'DELETE /api/carts/*': (call) => {
      store.carts.delete(cartOf(call).id);
      return { status: 204 };
    },
    'POST /api/carts/*/items': changeCart((cart, item) => store.addItem(cart, item)),
    'POST /api/carts/*/coupon': changeCart((cart, coupon) => store.applyCoupon(cart, coupon)),
    'POST /api/carts/*/checkout': (call) => reply(store.checkOut(cartOf(call)), 201),
    'GET /api/orders': ({ user }) => reply(store.list('orders', user)),
    'GET /api/orders/*': ({ id, user }) => reply(store.find('orders', id, user)),
    'GET /api/coupons': ({ user }) => {
      adminOnly(user);
      return reply([...store.coupons.values()]);
    },
    'POST /api/coupons': ({ user, body }) => {
      adminOnly(user);
      return reply(store.createCoupon(body), 201);
    },
    'DELETE /api/coupons/*': ({ user, id }) => {
      adminOnly(user);
      if (!store.coupons.delete(id)) throw new Refusal(404, 'Not found');
      return { status: 204 };
    },
  };
}
