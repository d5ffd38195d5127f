// Keeps a trial's application running until the trial is stopped or removed: `node keeper.mjs FOLDER`.
import { once } from 'node:events';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, request as forward } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { setTimeout as wait } from 'node:timers/promises';
import { loadApp, serveApp } from './apps.mjs';
import { CASES } from './cases.mjs';
import { bugsOn, readTrial, recordOf } from './trial.mjs';

const LIFETIME_MS = 3 * 3_600_000;

/** The application with a paragraph added to each HTML page. */
async function withParagraph(url, text) {
  const proxy = createServer((request, response) => {
    const { method, headers } = request;
    const onward = forward(url + request.url, { method, headers }, async (reply) => {
      const { 'content-length': _, ...kept } = reply.headers;
      const body = await buffer(reply);
      response.writeHead(reply.statusCode, kept);
      response.end(kept['content-type']?.includes('html') ? `${body}<p>${text}</p>` : body);
    });
    request.pipe(onward.on('error', () => response.destroy()));
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${proxy.address().port}`;
}

const [folder] = process.argv.slice(2);
const trial = readTrial(folder);
const app = loadApp(trial.app);
const server = await serveApp(app, bugsOn(app, trial.bugs));
const { plant } = CASES[trial.case];
const running = recordOf(folder, 'running');
writeFileSync(running, '');
process.send(plant ? await withParagraph(server.url, plant) : server.url);

const end = Date.now() + LIFETIME_MS;
while (existsSync(running) && Date.now() < end) await wait(200);
await server.close();
rmSync(running, { force: true });
process.exit();
