// The shop's data and rules. Amounts are whole euros.

const PRODUCTS = [
  { sku: 'kettle', name: 'Kettle', price: 60 },
  { sku: 'teapot', name: 'Teapot', price: 35 },
  { sku: 'cup', name: 'Cup', price: 8 },
];
const DELIVERY = { fee: 5, freeFrom: 50 };

/** A request that the shop turns down. */
export class Refusal extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

const sum = (amounts) => amounts.reduce((total, amount) => total + amount, 0);

export class Store {
  products = PRODUCTS;
  coupons = new Map([['TEN', { code: 'TEN', amount: 10 }]]);
  carts = new Map();
  orders = new Map();
  #lastId = 1000;

  /** The buggy build has two faults, each marked where it stands. */
  constructor(build) {
    this.buggy = build === 'buggy';
  }

  /** The record with this id. Other people's records do not exist for a buyer. */
  find(kind, id, user) {
    const record = this[kind].get(Number(id));
    if (!record || (record.owner !== user.name && user.role !== 'admin')) throw new Refusal(404, 'Not found');
    return record;
  }

  list(kind, user) {
    return [...this[kind].values()].filter((record) => record.owner === user.name);
  }

  createCart(user, { name, items = [] }) {
    if (typeof name !== 'string' || !name.trim()) throw new Refusal(422, 'A cart needs a name');
    if (!Array.isArray(items)) throw new Refusal(422, 'The items must be a list');
    if (this.list('carts', user).some((cart) => cart.name === name)) throw new Refusal(409, 'That name is taken');
    const cart = { id: ++this.#lastId, owner: user.name, name, items: [], coupons: [] };
    for (const item of items) this.addItem(cart, item ?? {});
    this.carts.set(cart.id, cart);
    return cart;
  }

  addItem(cart, { sku, quantity = 1 }) {
    const product = PRODUCTS.find((candidate) => candidate.sku === sku);
    if (!product) throw new Refusal(422, 'Unknown product');
    if (!Number.isInteger(quantity) || quantity < 1) throw new Refusal(422, 'The quantity must be 1 or more');
    cart.items.push({ ...product, quantity });
  }

  applyCoupon(cart, { code }) {
    const coupon = this.coupons.get(code);
    if (!coupon) throw new Refusal(422, 'Unknown coupon');
    // Fault: the buggy build takes the same coupon again.
    if (!this.buggy && cart.coupons.includes(coupon)) throw new Refusal(409, 'This coupon is already applied');
    cart.coupons.push(coupon);
  }

  createCoupon({ code, amount }) {
    if (typeof code !== 'string' || !/^[\w-]+$/.test(code)) throw new Refusal(422, 'A code is one word');
    if (!Number.isInteger(amount) || amount < 1) throw new Refusal(422, 'The amount must be 1 or more');
    if (this.coupons.has(code)) throw new Refusal(409, 'That code is taken');
    this.coupons.set(code, { code, amount });
    return this.coupons.get(code);
  }

  priced(cart) {
    const goods = sum(cart.items.map((item) => item.price * item.quantity));
    const discount = Math.min(goods, sum(cart.coupons.map((coupon) => coupon.amount)));
    const delivery = goods > 0 && goods < DELIVERY.freeFrom ? DELIVERY.fee : 0;
    return { ...cart, coupons: cart.coupons.map(({ code }) => code), total: goods - discount + delivery };
  }

  checkOut(cart) {
    // Fault: the buggy build lets an empty cart through, and crashes on its first item.
    if (!this.buggy && cart.items.length === 0) throw new Refusal(422, 'The cart is empty');
    const { owner, items, total } = this.priced(cart);
    const order = { title: items[0].name, id: ++this.#lastId, owner, cart: cart.name, items, total };
    this.orders.set(order.id, order);
    Object.assign(cart, { items: [], coupons: [] });
    return order;
  }
}
