import { randomUUID } from 'node:crypto';
import { Refusal } from './store.mjs';

const USERS = [
  { name: 'buyer', email: 'buyer@example.com', role: 'buyer' },
  { name: 'other', email: 'other@example.com', role: 'buyer' },
  { name: 'admin', email: 'admin@example.com', role: 'admin' },
];

/** Three accounts that share one password. A browser gets a cookie; an API client may use Basic auth. */
export class Accounts {
  #sessions = new Map();

  constructor(password) {
    this.password = password;
  }

  #user(login, password) {
    return password === this.password ? USERS.find(({ name, email }) => login === name || login === email) : undefined;
  }

  /** The cookie of a new session, or nothing for a wrong login. */
  signIn(login, password) {
    const user = this.#user(login, password);
    if (!user) return undefined;
    const id = randomUUID();
    this.#sessions.set(id, user);
    return `shop_session=${id}; Path=/; HttpOnly; SameSite=Lax`;
  }

  userOf({ authorization, cookie = '' }) {
    if (!authorization) return this.#sessions.get(/shop_session=([\w-]+)/.exec(cookie)?.[1]);
    const [, login, password] = /^([^:]*):(.*)$/s.exec(Buffer.from(authorization.slice(6), 'base64').toString()) ?? [];
    return this.#user(login, password);
  }
}

export function adminOnly(user) {
  if (user.role !== 'admin') throw new Refusal(403, 'Only an admin may do this');
}
