import { setTimeout as pause } from 'node:timers/promises';
import { serve } from './serve.ts';
import { CONTROLS } from './traps/controls.ts';
import { ODDITIES } from './traps/oddities.ts';
import { SURROUNDINGS } from './traps/surroundings.ts';
import { TIMING } from './traps/timing.ts';
import { VERDICTS } from './traps/verdicts.ts';

/** Each has an `id`, its `steps`, the right `outcome`, and part of the `reason` for it. */
export const TRAPS = [...VERDICTS, ...CONTROLS, ...SURROUNDINGS, ...TIMING];

/** What the traps upload, for `workspace()`. It must lie beside their scenario file. */
export const TRAP_FILES = { 'résumé final.txt': 'green tea' };

/** The scenario file of some traps. */
export function trapFile(traps) {
  const scenario = ({ id, keys, steps }) => [
    `  - id: ${id}`,
    ...Object.entries(keys).map(([key, value]) => `    ${key}: ${JSON.stringify(value)}`),
    '    steps:',
    ...steps.map((step) => `      - { ${step} }`),
  ];
  return ['defaults: { timeout: 60s }', 'scenarios:', ...traps.flatMap(scenario), ''].join('\n');
}

/** What every page's scripts can use. `send` names the scenario's run, so that the server can tell runs apart. */
const helpers = (other) => `<script>
  const OTHER = '${other}';
  const send = (method, path) => fetch(path, { method, headers: { run: location.search } });
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
</script>`;

function push(response) {
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  const timer = setInterval(() => response.write('data: tick\n\n'), 50);
  response.on('close', () => clearInterval(timer));
}

/**
 * Serves each trap at `/ID`, and `pages` at their paths. `other` is a second site with the same pages: FRAME in a page
 * stands for its own folder there, and SELF for the one here. `seen` holds each request as `METHOD PATH`.
 */
export async function startTrap(pages = {}) {
  const all = { '/blank': '<h1>Blank</h1>', ...pages };
  for (const { id, html, frames } of [...TRAPS, ...ODDITIES]) {
    all[`/${id}`] = html;
    for (const [name, inner] of Object.entries(frames)) all[`/${id}/${name}`] = inner;
  }
  const seen = [];
  const tried = new Set();

  async function handle(request, response) {
    const path = new URL(request.url, 'http://trap').pathname;
    const [, , kind, code] = path.split('/');
    const reply = (status) =>
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify({ status }));
    const script = (text) => response.writeHead(200, { 'content-type': 'text/javascript' }).end(text);
    seen.push(`${request.method} ${path}`);
    response.setHeader('access-control-allow-origin', '*');
    if (path in all) {
      const head = `<!doctype html><html lang="en"><title>Trap</title><link rel="icon" href="data:,">${helpers(other)}`;
      const html = `${head}<body>${all[path].replaceAll('FRAME', other + path).replaceAll('SELF', path)}`;
      return response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(html);
    }
    if (kind === 'slow') await pause(400);
    if (code) return reply(Number(code));
    if (kind === 'script') return script('0');
    if (kind === 'slow-script') return script(await pause(400, `onclick = () => (out.textContent = 'Saved')`));
    if (kind === 'events') return push(response);
    if (kind === 'never') return;
    if (kind === 'cut') return request.socket.destroy();
    if (kind === 'second-try') return reply(tried.size === tried.add(request.headers.run).size ? 200 : 503);
    if (kind !== 'export') return reply(404);
    response.writeHead(200, { 'content-disposition': 'attachment; filename=orders.csv' }).end(request.headers.cookie);
  }

  const [own, second] = await Promise.all([serve(handle), serve(handle)]);
  const other = second.url.replace('127.0.0.1', 'localhost');
  return { url: own.url, other, seen, close: () => Promise.all([own.close(), second.close()]) };
}
