import { request as forward } from 'node:http';
import { serve } from './serve.ts';

/** Which milestone titles each pretended build of Gitea refuses. */
const REFUSES = {
  released: () => false,
  'good-fix': (title) => title.trim() === '',
  'partial-fix': (title) => title === '',
  'broken-fix': (title, api) => title.trim() === '' || !api,
};

function titleOf({ method, url }, body) {
  if (method !== 'POST') return undefined;
  if (/^\/api\/.*\/milestones$/.test(url)) return { title: JSON.parse(body).title, api: true };
  if (url.endsWith('/milestones/new')) return { title: new URLSearchParams(body).get('title'), api: false };
}

/** Stands in front of Gitea, and makes it behave as a build with a fix for blank titles. Set `target` and `build`. */
export async function startGiteaProxy() {
  const state = { target: '', build: 'released' };
  const server = await serve((request, response, body) => {
    const reply = (status, json) =>
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(json));
    if (request.url === '/api/v1/version') return reply(200, { version: state.build });
    const sent = titleOf(request, body);
    if (sent && REFUSES[state.build](sent.title, sent.api)) return reply(422, { message: 'The title is not valid' });
    const { method, headers } = request;
    forward(`${state.target}${request.url}`, { method, headers, agent: false }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    )
      .on('error', () => response.destroy())
      .end(body);
  });
  return Object.assign(state, server);
}
