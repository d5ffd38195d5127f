import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';

const PATH = '/usr/sbin:/usr/bin:/sbin:/bin';
const where = (name) =>
  spawnSync('/bin/sh', ['-c', `command -v ${name}`], { env: { PATH } })
    .stdout.toString()
    .trim();

/** Runs inside the namespace: each port there leads to a socket file, and so to the test's server outside. */
const INSIDE = `
const net = require('node:net');
const [folder, ...ports] = process.argv.slice(1);
const listening = ports.map((port) => new Promise((done) => net.createServer((near) => {
  const far = net.connect(folder + '/' + port + '.sock');
  for (const [a, b] of [[near, far], [far, near]]) a.on('error', () => b.destroy()).pipe(b);
}).listen(Number(port), '127.0.0.1', done)));
Promise.all(listening).then(() => console.log('ready'));
process.stdin.resume().on('close', () => process.exit());`;

function bridge(folder, port) {
  const server = createServer((near) => {
    const far = connect(Number(port), '127.0.0.1');
    near.on('error', () => far.destroy()).pipe(far);
    far.on('error', () => near.destroy()).pipe(near);
  });
  return server.listen(join(folder, `${port}.sock`));
}

/**
 * A network in which only the given loopback servers exist. `prefix` goes before a command to run it there. Where no
 * namespace can be made it is empty, and the command runs on the machine's own network.
 */
export async function loopbackOnly(folder, urls) {
  const [unshare, nsenter] = ['unshare', 'nsenter'].map(where);
  const up = ['-n', '/bin/sh', '-c', 'ip link set lo up && exec "$@"', 'sh'];
  const possible = unshare && nsenter && spawnSync(unshare, [...up, 'true'], { env: { PATH } }).status === 0;
  if (!possible) return { prefix: [], close() {} };

  const ports = urls.map((url) => new URL(url).port);
  const bridges = ports.map((port) => bridge(folder, port));
  const holder = spawn(unshare, [...up, process.execPath, '-e', INSIDE, folder, ...ports], { env: { PATH } });
  await once(holder.stdout, 'data');
  return {
    prefix: [nsenter, '-t', String(holder.pid), '-n'],
    close() {
      holder.stdin.end();
      for (const server of bridges) server.close();
    },
  };
}
