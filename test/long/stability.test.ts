import { availableParallelism, loadavg } from 'node:os';
import { Worker } from 'node:worker_threads';
import { afterAll, beforeAll, describe, test } from 'vitest';
import { GITEA_ENV, startGitea } from '../support/gitea.ts';
import { startNodeRed, startTiddlyWiki } from '../support/node-apps.ts';
import { ticketProject } from '../support/tickets.ts';

const REPLAYS = 20;

/** How many results each application has, and those that do not pass. */
const APPLICATIONS = [
  ['gitea', startGitea, 9, Array(2).fill('fail blank-title: step 1: expected status 422, got 201')],
  ['node-red', startNodeRed, 6, ['fail blank-label: step 1: expected status 400, got 200']],
  ['tiddlywiki', startTiddlyWiki, 7, ['fail delete-the-unknown: step 1: expected status 404, got 204']],
];

let spinners = [];
beforeAll(() => {
  const idleCores = Math.max(0, Math.ceil(availableParallelism() - loadavg()[0]));
  spinners = Array.from({ length: idleCores }, () => new Worker('for (;;);', { eval: true }));
});
afterAll(() => Promise.all(spinners.map((spinner) => spinner.terminate())));

describe.concurrent.each(APPLICATIONS)('%s, with every core busy', (application, start, count, failures) => {
  let server;
  let project;
  beforeAll(async () => {
    server = await start();
    project = ticketProject(application, GITEA_ENV);
  });
  afterAll(() => Promise.all([project?.close(), server?.close()]));

  for (let replay = 1; replay <= REPLAYS; replay++) {
    test(`replay ${replay} gives the known outcomes`, { concurrent: false }, async ({ expect }) => {
      const { results } = (await project.qa(['replay', 'scenarios.qa.yaml', '--base-url', server.url, '--json'])).json;
      const notPassed = results.filter(({ outcome }) => outcome !== 'pass');
      expect(notPassed.map(({ id, outcome, reason }) => `${outcome} ${id}: ${reason}`)).toEqual(failures);
      expect(results).toHaveLength(count);
    });
  }
});
