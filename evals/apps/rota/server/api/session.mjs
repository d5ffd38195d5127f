import { randomUUID } from 'node:crypto';
import { ensure } from '../input.mjs';
import { today } from '../rules.mjs';
import { cafes, people } from '../store.mjs';

const PASSWORD = 'flat-white';
const sessions = new Map();

const tokenOf = (request) => /(?:^|; )rota_session=([\w-]+)/.exec(request.headers.cookie ?? '')?.[1];
const describe = (user) => ({ user: user ?? null, cafes: user ? cafes : [], today: today() });

export const signedInUser = (request) => sessions.get(tokenOf(request));

export const sessionRoutes = {
  'GET /session': ({ user }) => describe(user),

  'POST /session': ({ body, response }) => {
    const user = people.find((person) => person.username === body.username);
    ensure(user && body.password === PASSWORD, 401, 'The username or password is wrong.');
    const token = randomUUID();
    sessions.set(token, user);
    response.setHeader('set-cookie', `rota_session=${token}; Path=/; HttpOnly; SameSite=Lax`);
    return describe(user);
  },

  'DELETE /session': ({ request }) => {
    sessions.delete(tokenOf(request));
    return describe(null);
  },
};
