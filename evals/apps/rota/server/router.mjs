import { coverRoutes } from './api/cover.mjs';
import { inboxRoutes } from './api/inbox.mjs';
import { rotaRoutes } from './api/rota.mjs';
import { sessionRoutes, signedInUser } from './api/session.mjs';
import { shiftRoutes } from './api/shifts.mjs';
import { timeOffRoutes } from './api/time-off.mjs';
import { ensure, Refusal, readBody } from './input.mjs';

const routes = { ...sessionRoutes, ...rotaRoutes, ...shiftRoutes, ...timeOffRoutes, ...coverRoutes, ...inboxRoutes };

async function dispatch(request, response, url) {
  const path = url.pathname.slice('/api'.length);
  const name = `${request.method} ${path.replace(/\/\d+/, '/:id')}`;
  ensure(routes[name], 404, 'There is no such address.');
  const body = await readBody(request);
  const user = signedInUser(request);
  ensure(user || name in sessionRoutes, 401, 'Please sign in.');
  const id = Number(/\/(\d+)/.exec(path)?.[1]);
  return routes[name]({ user, id, body, query: url.searchParams, request, response });
}

export async function serveApi(request, response, url) {
  const send = (status, value) => {
    response.writeHead(status, { 'content-type': 'application/json', 'cache-control': 'no-store' });
    response.end(JSON.stringify(value));
  };
  try {
    send(200, (await dispatch(request, response, url)) ?? {});
  } catch (error) {
    if (error instanceof Refusal) {
      send(error.status, { error: error.message });
    } else {
      console.error(error);
      send(500, { error: 'Something went wrong.' });
    }
  }
}
