import { expect, onTestFinished, test } from 'vitest';
import { workspace } from '../support/cli.ts';
import { serve } from '../support/serve.ts';

test.each([
  ['/login', null],
  ['/version/', 'v7'],
])('a probe that is redirected to %s gives the build %s', async (location, build) => {
  const app = await serve(({ url }, reply) =>
    url === '/version' ? reply.writeHead(302, { location }).end() : reply.end('v7'),
  );
  const { qa, close } = workspace({
    'task.md': '- AC1: It answers',
    '.qa/profile.yaml': `environments: { local: { url: "${app.url}", build: GET /version } }`,
  });
  onTestFinished(() => Promise.all([app.close(), close()]));
  expect((await qa(['run', 'task.md', '--json'])).json.build).toBe(build);
});
