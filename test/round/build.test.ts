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

test.each([
  ['keeps no pass for another build', ['sound', 'down'], 2],
  ['goes on with the build that first answers, if it has tested nothing', ['down'], 1],
])('a round whose application is down %s', async (_, before, round) => {
  let condition = '';
  const app = await serve((_, reply) => reply.writeHead(condition === 'down' ? 503 : 200).end(condition));
  const { qa, close } = workspace({
    'task.md': '- AC1: It is sound',
    'sound.qa.yaml': 'scenarios: [{ id: sound, covers: AC1, steps: [{ api: GET /, text: sound }] }]',
    '.qa/profile.yaml': `environments: { local: { url: "${app.url}" } }\nbrowser: none`,
  });
  onTestFinished(() => Promise.all([app.close(), close()]));
  const start = (build) => qa(['start', 'task.md', '--build', build, '--scenarios', 'sound.qa.yaml', '--json']);
  for (condition of before) await start('one');
  condition = 'broken';
  expect((await start('two')).json).toMatchObject({ round, build: 'two', verdict: 'fail' });
});

test('a round whose application is down keeps no reading of the source for another build', async () => {
  const app = await serve((_, reply) => reply.writeHead(503).end());
  const { qa, write, close } = workspace({
    'task.md': 'The licence is MIT.',
    LICENSE: 'MIT License',
    '.qa/profile.yaml': `environments: { local: { url: "${app.url}" } }\nbrowser: none`,
  });
  onTestFinished(() => Promise.all([app.close(), close()]));
  const start = async (build) => (await qa(['start', 'task.md', '--build', build, '--json'])).json;
  await start('one');
  const stdin = JSON.stringify({
    requirements: [{ quote: 'The licence is MIT.', channel: 'static' }],
    source: [{ requirement: 'FR-1', file: 'LICENSE', quote: 'MIT License', holds: true }],
  });
  await qa(['submit', '-'], { stdin });
  expect(await start('one')).toMatchObject({ round: 1, requirements: [{ verdict: 'pass' }] });
  write('LICENSE', 'All rights reserved');
  expect(await start('two')).toMatchObject({ round: 2, requirements: [{ verdict: 'not-covered' }] });
});
