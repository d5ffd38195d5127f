// The application that every contender tests. It answers at once, so that the time is the tool's.
import { createServer } from 'node:http';

const items = new Map();
let lastId = 0;

const page = (body) =>
  `<!doctype html><html lang="en"><title>Bench</title><link rel="icon" href="data:,"><main>${body}</main>`;

const FORM = `<h1>Order</h1>
<label>Name <input id="who"></label> <label>Email <input type="email"></label>
<label for="plan">Plan</label> <select id="plan"><option>Free<option>Pro</select>
<label><input type="checkbox"> Agree</label>
<button onclick="total.textContent = Number(total.textContent) + 1">Add</button> <b id="total">0</b>
<button id="save">Save</button> <p role="status" id="said"></p> <a href="/done">Next</a>
<script>
  save.onclick = async () => {
    const reply = await fetch('/api/items', { method: 'POST', body: JSON.stringify({ name: who.value }) });
    said.textContent = 'Saved ' + (await reply.json()).name;
  };
</script>`;

const row = (_, n) =>
  `<tr><td>${n + 1}<td>Customer ${n + 1}<td>customer${n + 1}@example.com<td>Active<td><button>Edit</button>`;

function answer(method, url, body) {
  const id = url.pathname.split('/')[3];
  if (url.pathname === '/form') return [200, page(FORM)];
  if (url.pathname === '/done') return [200, page('<h1>Done</h1>')];
  if (url.pathname === '/table') {
    const rows = Array.from({ length: Number(url.searchParams.get('rows')) }, row).join('');
    return [200, page(`<h1>Customers</h1><table><tr><th>No<th>Name<th>Email<th>State<th>Actions${rows}</table>`)];
  }
  if (method === 'POST') {
    const item = { id: ++lastId, ...JSON.parse(body) };
    items.set(String(item.id), item);
    return [201, item];
  }
  if (!items.has(id)) return [404, { error: 'Not found' }];
  if (method === 'DELETE') return [200, { deleted: items.delete(id) }];
  return [200, method === 'PATCH' ? Object.assign(items.get(id), JSON.parse(body)) : items.get(id)];
}

const server = createServer(async (request, response) => {
  let body = '';
  for await (const chunk of request) body += chunk;
  const [status, data] = answer(request.method, new URL(request.url, 'http://app'), body);
  const html = typeof data === 'string';
  response.writeHead(status, { 'content-type': html ? 'text/html; charset=utf-8' : 'application/json' });
  response.end(html ? data : JSON.stringify(data));
});

server.listen(0, '127.0.0.1', () => process.send(`http://127.0.0.1:${server.address().port}`));
process.on('disconnect', () => process.exit());
