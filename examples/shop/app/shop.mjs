import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { Accounts } from './accounts.mjs';
import { apiRoutes } from './api.mjs';
import { page } from './html.mjs';
import { loginRoutes, pageRoutes, redirect } from './pages.mjs';
import { Refusal, Store } from './store.mjs';

const file = (name, type) => () => ({ type, text: readFileSync(new URL(`public/${name}`, import.meta.url), 'utf8') });

function match(routes, method, path) {
  for (const [route, handler] of Object.entries(routes)) {
    const found = new RegExp(`^${route.replace('*', '([^/]+)')}$`).exec(`${method} ${path}`);
    if (found) return { handler, id: found[1] };
  }
}

async function bodyOf(request) {
  const sent = await text(request);
  if (!request.headers['content-type']?.includes('json')) return Object.fromEntries(new URLSearchParams(sent));
  try {
    return JSON.parse(sent || '{}') ?? {};
  } catch {
    throw new Refusal(400, 'The body is not JSON');
  }
}

/** The shop's server, not yet listening. `log` gets a record for each request and each crash. */
export function createShop({ build, password, log = () => {} }) {
  const store = new Store(build);
  const accounts = new Accounts(password);
  const open = {
    'GET /api/version': () => ({ json: { build } }),
    'GET /shop.js': file('shop.js', 'text/javascript'),
    'GET /shop.css': file('shop.css', 'text/css'),
    ...loginRoutes(accounts),
  };
  const signedIn = { ...apiRoutes(store), ...pageRoutes(store) };

  async function answer(request, note) {
    const [path] = request.url.split('?');
    const isApi = path.startsWith('/api/');
    const user = accounts.userOf(request.headers);
    try {
      const route = match(open, request.method, path) ?? (user && match(signedIn, request.method, path));
      if (route) return route.handler({ user, id: route.id, body: await bodyOf(request) });
      if (!user && !isApi) return redirect('/login');
      throw user ? new Refusal(404, 'Not found') : new Refusal(401, 'Sign in first');
    } catch (error) {
      if (!(error instanceof Refusal)) note('error', `${request.method} ${path} crashed: ${error}`);
      const { status, message } = error instanceof Refusal ? error : { status: 500, message: 'Something went wrong' };
      return isApi ? { status, json: { error: message } } : page(message, user, '', status);
    }
  }

  return createServer(async (request, response) => {
    const trace = request.headers.traceparent?.split('-')[1] ?? request.headers['x-request-id'];
    const note = (level, message) => log({ time: new Date().toISOString(), level, trace_id: trace, message });
    const { status = 200, headers, json, type = 'application/json', text } = await answer(request, note);
    note('info', `${request.method} ${request.url} ${status}`);
    response.writeHead(status, { 'content-type': `${type}; charset=utf-8`, ...headers });
    response.end(text ?? JSON.stringify(json));
  });
}
