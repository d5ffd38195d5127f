// A town library, rendered on the server: forms, redirects and a session cookie.
import { randomUUID } from 'node:crypto';
import { createServer } from 'node:http';
import { text as bodyOf } from 'node:stream/consumers';
import catalogue from './catalogue.mjs';
import loans from './loans.mjs';
import rooms from './rooms.mjs';
import { back, page, post, refuse, text, users } from './site.mjs';

const sessions = new Map();
const routes = { ...catalogue, ...loans, ...rooms, 'GET /': () => back('/loans') };

function signIn(method, form) {
  const fields = `<label>Account <input name="account"></label>
<label>Password <input type="password" name="password"></label>`;
  const blank = post('/login', 'Sign in', fields);
  if (method === 'GET') return page('Sign in', blank);
  if (!Object.hasOwn(users, form.account) || form.password !== 'shelf-2-shelf')
    return page('Sign in', `<p role="alert">Wrong account or password</p>${blank}`, 401);
  const cookie = randomUUID();
  sessions.set(cookie, { user: form.account });
  return { ...back('/loans'), cookie };
}

async function answer(request, session) {
  const url = new URL(request.url, 'http://library');
  const form = Object.fromEntries(new URLSearchParams(await bodyOf(request)));
  if (url.pathname === '/login') return signIn(request.method, form);
  if (!session) return back('/login');
  const handler = routes[`${request.method} ${url.pathname.replace(/\/\d+/, '/:id')}`];
  const id = Number(/\d+/.exec(url.pathname));
  const query = Object.fromEntries(url.searchParams);
  return handler?.({ user: session.user, role: users[session.user], id, form, query }) ?? refuse(404, 'No such page');
}

const frame = ({ title, body }, session) => `<!doctype html><html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width"><link rel="icon" href="data:,"><title>${title}</title>
<style>body{font:16px sans-serif;margin:1em auto;padding:0 .5em;max-width:60em}label{display:block;margin:.4em 0}
table{border-collapse:collapse;width:100%;margin:1em 0}td,th{border-bottom:1px solid #ccc;padding:.3em;text-align:left}</style>
${session ? `<nav><a href="/loans">My loans</a> <a href="/rooms">Rooms</a> <a href="/books">Catalogue</a> Signed in as ${session.user}</nav>` : ''}
<main><h1>${title}</h1>${session?.notice ? `<p role="status">${text(session.notice)}</p>` : ''}${body}</main></html>`;

const server = createServer(async (request, response) => {
  const session = sessions.get(/library=([\w-]+)/.exec(request.headers.cookie)?.[1]);
  const reply = await answer(request, session);
  if (reply.cookie) response.setHeader('set-cookie', `library=${reply.cookie}; Path=/; HttpOnly; SameSite=Lax`);
  if (reply.to) response.writeHead(303, { location: reply.to }).end();
  else if (reply.csv) response.writeHead(200, { 'content-type': 'text/csv' }).end(reply.csv);
  else response.writeHead(reply.status, { 'content-type': 'text/html; charset=utf-8' }).end(frame(reply, session));
  if (session) session.notice = reply.notice;
});
server.listen(Number(process.env.PORT ?? 0), '127.0.0.1', () =>
  console.log(`listening on http://127.0.0.1:${server.address().port}`),
);
