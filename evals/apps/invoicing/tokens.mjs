import { randomUUID } from 'node:crypto';
import { bug, refuse, reply, users } from './store.mjs';

const logins = [];

export const loginOf = (header = '') => logins.find((login) => !login.ended && header === `Bearer ${login.access}`);

function start(user) {
  const login = { user, access: randomUUID(), refresh: randomUUID() };
  logins.push(login);
  return reply(200, { access_token: login.access, refresh_token: login.refresh });
}

function refresh({ body }) {
  const login = logins.find((each) => each.refresh === body.refresh_token && !each.replaced);
  if (!login || (login.ended && !bug('refresh-after-logout'))) return refuse(401, 'The refresh token is not valid');
  Object.assign(login, { ended: true, replaced: true });
  return start(login.user);
}

export const openRoutes = {
  'POST /auth/login': ({ body }) =>
    users.has(body.user) && body.password === 'net-30-days'
      ? start(users.get(body.user))
      : refuse(401, 'Wrong user or password'),
  'POST /auth/refresh': refresh,
};

export default {
  'GET /me': ({ user }) => reply(200, user),
  'POST /auth/logout': ({ login }) => {
    login.ended = true;
    return reply(204);
  },
};
