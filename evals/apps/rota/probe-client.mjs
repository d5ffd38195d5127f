import { connect } from 'node:net';

export const PASSWORD = 'flat-white';

export const dayFromNow = (days) => new Date(Date.now() + days * 86_400_000).toISOString().slice(0, 10);

/** Signs in through the API. `send` tells whether the server agreed, and `call` throws if it did not. */
export async function signIn(url, username) {
  const body = JSON.stringify({ username, password: PASSWORD });
  const session = await fetch(`${url}/api/session`, { method: 'POST', body });
  const cookie = session.headers.get('set-cookie').split(';')[0];
  const { user } = await session.json();

  async function send(method, path, data) {
    const options = { method, headers: { cookie }, body: data && JSON.stringify(data) };
    const response = await fetch(`${url}/api${path}`, options);
    return { ok: response.ok, answer: await response.json() };
  }

  async function call(method, path, data) {
    const { ok, answer } = await send(method, path, data);
    if (!ok) throw new Error(`${method} ${path}: ${answer.error}`);
    return answer;
  }

  /** Posts twice in one write, so that both arrive together however slow the machine is. */
  function postTwice(path, data) {
    const { host, hostname, port } = new URL(url);
    const json = JSON.stringify(data);
    const message = (connection) =>
      [
        `POST /api${path} HTTP/1.1`,
        `Host: ${host}`,
        `Cookie: ${cookie}`,
        `Connection: ${connection}`,
        `Content-Length: ${Buffer.byteLength(json)}`,
        '',
        json,
      ].join('\r\n');
    return new Promise((resolve, reject) => {
      const socket = connect(Number(port), hostname).on('close', resolve).on('error', reject).resume();
      socket.write(message('keep-alive') + message('close'));
    });
  }

  return { user, send, call, postTwice };
}

export async function openTab(page, username, options) {
  const tab = await page(options);
  await tab.request.post('/api/session', { data: { username, password: PASSWORD } });
  return tab;
}
