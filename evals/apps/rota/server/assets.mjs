import { readdirSync, readFileSync } from 'node:fs';
import { extname, join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { withPageBugs } from './bugs.mjs';

const ROOT = fileURLToPath(new URL('../public', import.meta.url));
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' };

const assets = new Map(
  readdirSync(ROOT, { recursive: true })
    .filter((file) => TYPES[extname(file)])
    .map((file) => {
      const path = `/${file.replaceAll(sep, '/')}`;
      return [path, withPageBugs(path, readFileSync(join(ROOT, file), 'utf8'))];
    }),
);

/** Any path without an extension is a client-side route, and gets the page. */
export function serveAsset(response, pathname) {
  const path = extname(pathname) ? pathname : '/index.html';
  if (!assets.has(path)) {
    response.writeHead(404, { 'content-type': 'text/plain' }).end('Not found');
    return;
  }
  response.writeHead(200, { 'content-type': `${TYPES[extname(path)]}; charset=utf-8`, 'cache-control': 'no-store' });
  response.end(assets.get(path));
}
