import { connect } from 'node:net';
import { text } from 'node:stream/consumers';

/** Sends a POST twice in one packet, so that both arrive together however slow the machine is. Gives the statuses. */
export async function postTwiceAtOnce(address, headers, body) {
  const { hostname, port, pathname } = new URL(address);
  const request = (connection) => {
    const all = { ...headers, host: hostname, connection, 'content-length': Buffer.byteLength(body) };
    const lines = Object.entries(all).map(([name, value]) => `${name}: ${value}\r\n`);
    return `POST ${pathname} HTTP/1.1\r\n${lines.join('')}\r\n${body}`;
  };
  const socket = connect(port, hostname);
  socket.write(request('keep-alive') + request('close'));
  return [...(await text(socket)).matchAll(/HTTP\/1.1 (\d+)/g)].map((match) => Number(match[1]));
}
