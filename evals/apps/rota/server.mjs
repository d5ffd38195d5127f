import { createServer } from 'node:http';
import { serveAsset } from './server/assets.mjs';
import { serveApi } from './server/router.mjs';
import { seed } from './server/seed.mjs';

seed();

const server = createServer((request, response) => {
  const url = URL.canParse(request.url, 'http://127.0.0.1') && new URL(request.url, 'http://127.0.0.1');
  if (!url) response.writeHead(400).end();
  else if (url.pathname.startsWith('/api/')) void serveApi(request, response, url);
  else serveAsset(response, url.pathname);
});

server.listen(Number(process.env.PORT ?? 0), '127.0.0.1', () => {
  console.log(`listening on http://127.0.0.1:${server.address().port}`);
});
