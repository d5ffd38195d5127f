// An invoicing service: a JSON API with bearer tokens, and a worker behind it.
import { createServer } from 'node:http';
import { text as bodyOf } from 'node:stream/consumers';
import drafts from './drafts.mjs';
import lists from './lists.mjs';
import payments from './payments.mjs';
import { refuse, reply } from './store.mjs';
import tokens, { loginOf, openRoutes } from './tokens.mjs';
import { cycle, worker } from './worker.mjs';

const health = () => reply(200, { service: 'invoicing', worker_cycles: worker.cycles });
const open = { ...openRoutes, 'GET /': health, 'GET /health': health };
const guarded = { ...tokens, ...drafts, ...payments, ...lists };

async function answer(request) {
  const url = new URL(request.url, 'http://invoicing');
  const route = `${request.method} ${url.pathname.replace(/\/\d+/g, '/:id')}`;
  let body;
  try {
    body = JSON.parse((await bodyOf(request)) || '{}') ?? {};
  } catch {
    return refuse(400, 'The body is not JSON');
  }
  if (open[route]) return open[route]({ body });
  if (!guarded[route]) return refuse(404, 'No such route');
  const login = loginOf(request.headers.authorization);
  if (!login) return refuse(401, 'Sign in first');
  const ids = (url.pathname.match(/\d+/g) ?? []).map(Number);
  return guarded[route]({ login, user: login.user, ids, body, query: Object.fromEntries(url.searchParams) });
}

const server = createServer(async (request, response) => {
  const { status, body } = await answer(request);
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
});
setInterval(cycle, 250);
server.listen(Number(process.env.PORT ?? 0), '127.0.0.1', () =>
  console.log(`listening on http://127.0.0.1:${server.address().port}`),
);
