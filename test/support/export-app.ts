import { serve } from './serve.ts';

const FORM = `<!doctype html><title>Notes</title><label>Note <textarea></textarea></label><p id="user"></p>
<button onclick="fetch('api/notes', { method: 'POST', body: JSON.stringify({ name: document.querySelector('textarea').value }) })">Save</button>
<script>user.textContent = [sessionStorage.user, navigator.language, innerWidth].join(' ')</script>`;

const LOGIN = `<!doctype html><title>Login</title>
<button onclick="sessionStorage.user = 'ann'; document.cookie = 'user=ann; secure; path=/'">Sign in</button>`;

/** An application that lives under `/shop`. It keeps notes, refuses a name twice, and echoes what it is sent. */
export async function startExportApp() {
  const notes = new Map();
  const server = await serve((request, response, body) => {
    const { pathname, searchParams } = new URL(request.url, 'http://app');
    const [, base, ...rest] = pathname.split('/');
    const route = base === 'shop' ? `${request.method} /${rest.join('/')}` : 'outside';
    const send = (status, text, type = 'application/json') =>
      response.writeHead(status, { 'content-type': type }).end(text);
    const json = (status, value) => send(status, JSON.stringify(value));
    if (route === 'GET /form') return send(200, FORM, 'text/html');
    if (route === 'GET /login') return send(200, LOGIN, 'text/html');
    if (route === 'GET /markup') return send(200, '<p>Paid <b>in</b> full &amp; sent</p>', 'text/html');
    if (route === 'GET /greek')
      return send(200, Buffer.from([0xf4, 0xf3, 0xdc, 0xe9]), 'text/plain; charset=windows-1253');
    if (route === 'GET /moved') return response.writeHead(302, { location: '/shop/api/notes' }).end();
    const elsewhere = `${server.url.replace('127.0.0.1', 'localhost')}/shop/api/echo`;
    if (route === 'GET /away') return response.writeHead(302, { location: elsewhere }).end();
    if (route === 'GET /api/notes') return json(200, [...notes.values()]);
    if (route === 'POST /api/token') return json(200, { token: `of-${JSON.parse(body).user}` });
    if (route.endsWith(' /api/echo')) return json(200, { body, q: searchParams.get('q'), headers: request.headers });
    if (route.startsWith('DELETE /api/notes/')) return json(notes.delete(decodeURIComponent(rest[2])) ? 200 : 404, {});
    if (route !== 'POST /api/notes') return json(404, {});
    const { name } = JSON.parse(body);
    if (notes.has(name)) return json(409, {});
    notes.set(name, { name });
    return json(201, { name });
  });
  return { ...server, url: `${server.url}/shop`, notes };
}
