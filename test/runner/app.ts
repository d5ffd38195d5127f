import { appendFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { serve } from '../support/serve.ts';

export const PASSWORD = 'gr33n "tea" & scones/42';

const page = (body) =>
  `<!doctype html><html lang="en"><title>Notes</title><link rel="icon" href="data:,"><main>${body}</main>`;

const LOGIN = `<h1>Sign in</h1><form method="post" action="/login">
  <label>Name <input name="name"></label><label>Password <input name="password" type="password"></label>
  <button>Sign in</button></form>`;

/** Notes behind a login, and replies of every awkward kind. `seen` holds each request; `routes` takes more. */
export async function startApp({ logFile = '' } = {}) {
  const seen = [];
  const notes = new Map();
  const sessions = new Map();
  const counters = new Map();
  let lastId = 0;
  const count = (key) => counters.set(key, (counters.get(key) ?? 0) + 1).get(key);
  const create = (title) => {
    if ([...notes.values()].some((note) => note.title === title)) return undefined;
    lastId += 1;
    return notes.set(String(lastId), { id: lastId, title, stars: 0 }).get(String(lastId));
  };
  const noteList = (user) => `<h1>Notes</h1><p>Hello, ${user}</p>${user === 'admin' ? '<button>Purge</button>' : ''}
    <form method="post" action="/notes"><label>Title <input name="title"></label><button>Add note</button></form>`;

  const routes = {
    'GET /login': ({ html }) => html(LOGIN),
    'POST /login': ({ form, send }) => {
      if (form.get('password') !== PASSWORD) return send(401, { error: 'Wrong password' });
      const session = `s${count('sessions')}-${Math.random().toString(36).slice(2)}-0123456789`;
      sessions.set(session, form.get('name'));
      send(303, '', { location: '/notes', 'set-cookie': `sid=${session}; Path=/; HttpOnly; Secure` });
    },
    'POST /logout': ({ session, send }) => send(200, { ended: sessions.delete(session) }),
    'POST /api/expire': ({ session, send }) => send(200, { ended: sessions.delete(session) }),
    'GET /api/me': ({ user, send }) => (user ? send(200, { name: user }) : send(401, { error: 'Who?' })),
    'GET /notes': ({ user, html }) => html(noteList(user ?? 'stranger')),
    'POST /notes': ({ form, send }) => {
      const note = create(form.get('title'));
      return note ? send(303, '', { location: `/notes/${note.id}` }) : send(409, 'Taken');
    },
    'GET /notes/*': ({ last, html, send }) =>
      notes.has(last) ? html(`<h1>${notes.get(last).title}</h1>`) : send(404, ''),
    'GET /api/notes': ({ send }) => send(200, [...notes.values()]),
    'POST /api/notes': ({ body, send }) => {
      const note = create(JSON.parse(body).title);
      return note ? send(201, note) : send(409, { error: 'Taken' });
    },
    'GET /api/notes/*': ({ last, send }) => send(notes.has(last) ? 200 : 404, notes.get(last) ?? {}),
    'PATCH /api/notes/*': ({ last, body, send }) => send(200, Object.assign(notes.get(last), JSON.parse(body))),
    'DELETE /api/notes/*': ({ last, send }) => send(notes.delete(last) ? 204 : 404, ''),
    'POST /api/leaky/*': ({ last, send }) => send(403, { stars: ++notes.get(last).stars }),
    'GET /count/*': ({ last, send }) => send(200, { count: count(last) }),
    'POST /once/*': ({ last, send }) => send(count(last) === 1 ? 201 : 409, {}),
    'GET /flaky/*': ({ last, send }) => send(count(last) < 3 ? 503 : 200, {}),
    '* /status/*': ({ last, send }) => send(Number(last), { error: `status ${last}` }),
    '* /echo': ({ request, url, body, send }) =>
      send(200, { query: Object.fromEntries(url.searchParams), body, headers: request.headers }),
    '* /redirect': ({ url, send }) => send(302, '', { location: url.searchParams.get('to') }),
    'GET /rows/*': ({ last, send }) =>
      send(
        200,
        Array.from({ length: Number(last) }, (_, id) => ({ id, text: 'x'.repeat(80) })),
      ),
    'GET /big-number': ({ send }) => send(200, '{"id":9007199254740993}'),
    'GET /greek': ({ send }) =>
      send(200, Buffer.from('f4f3dce9', 'hex'), { 'content-type': 'text/plain; charset=windows-1253' }),
    'GET /prose': ({ html }) =>
      html(
        '<p>Tom &amp; Zo&euml; <b>can&#39;t</b> pay <i>5</i>.<p id="x">&lt;img src=x&gt;<!-- <p>draft <b>one</b> -->',
      ),
    'GET /packed': ({ send }) => send(200, gzipSync('{"tea":"green"}'), { 'content-encoding': 'gzip' }),
    'GET /controls': ({ send }) => send(200, 'a\u0000b\u001b[31m<c> & ]]>'),
    'GET /cut': ({ request }) => request.socket.destroy(),
  };

  const server = await serve((request, response, body) => {
    const url = new URL(request.url, 'http://app');
    const { method, headers } = request;
    const path = url.pathname;
    seen.push({ line: `${method} ${path}`, headers, body });
    const send = (status, data, more = {}) => {
      const trace = headers['x-request-id'];
      if (logFile && trace && path !== '/packed') {
        appendFileSync(logFile, `${status >= 500 ? 'ERROR teapot overflow' : 'INFO'} ${method} ${path} ${trace}\n`);
      }
      const raw = typeof data === 'string' || Buffer.isBuffer(data);
      response.writeHead(status, { 'content-type': raw ? 'text/plain' : 'application/json', ...more });
      response.end(raw ? data : JSON.stringify(data));
    };
    const html = (text) => send(200, page(text), { 'content-type': 'text/html; charset=utf-8' });
    const session = /sid=([^;]+)/.exec(headers.cookie ?? '')?.[1];
    const pattern = path.replace(/[^/]+$/, '*');
    const route = [path, pattern].flatMap((key) => [`${method} ${key}`, `* ${key}`]).find((key) => key in routes);
    if (!route) return send(404, { error: 'Not found' });
    const [user, last, form] = [sessions.get(session), path.split('/').at(-1), new URLSearchParams(body)];
    return routes[route]({ request, response, url, body, form, last, session, user, send, html });
  });
  const times = (line) => seen.filter((request) => request.line === line).length;
  return { ...server, seen, notes, sessions, routes, times };
}

/** Results by id. For a matrix, the last row. */
export const byId = (run) => Object.fromEntries(run.json.results.map((result) => [result.id, result]));

/** A file of scenarios from rows of `[id, outcome, reason, YAML of the rest]`. */
export const scenarioFile = (rows, top = '') =>
  `${top}\nscenarios:\n${rows.map(([id, , , rest]) => `  - id: ${id}\n${rest.trim().replace(/^ {0,6}/gm, '    ')}\n`).join('')}`;
