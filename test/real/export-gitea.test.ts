import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { ROOT } from '../support/cli.ts';
import { failures, playwrightProject, verdicts } from '../support/exported.ts';
import { GITEA_ENV, startGitea } from '../support/gitea.ts';
import { startGiteaProxy } from '../support/gitea-proxy.ts';

// Each test here starts a test runner many times.
vi.setConfig({ testTimeout: 30 * 60_000 });

const FILE = 'scenarios.qa.yaml';

test('every Gitea scenario exports, and agrees with its replay on good and bad builds, twice in a row', async () => {
  const proxy = await startGiteaProxy();
  const gitea = await startGitea({ publicUrl: proxy.url });
  proxy.target = gitea.url;
  onTestFinished(() => Promise.all([proxy.close(), gitea.close()]));
  const scenarios = readFileSync(join(ROOT, 'test/real/apps/gitea', FILE), 'utf8');
  const { qa, runSpecs, replay, typeErrors } = playwrightProject({ [FILE]: scenarios }, GITEA_ENV);
  expect((await qa(['export', 'playwright', FILE, '--out', 'e2e'])).exit).toBe(0);
  expect(await typeErrors('e2e')).toBe('');

  const refused = (status) => expect.stringContaining(status);
  const builds = [
    ['released', { 'blank-title': refused('Expected status 422, got 201') }, 1],
    ['broken-fix', { create: refused('It sent POST /owner/project/milestones/new 422') }, 1],
    ['good-fix', {}, 2],
  ];
  for (const [build, failing, runs] of builds) {
    proxy.build = build;
    const replayed = verdicts(await replay(proxy.url, FILE));
    for (let run = 0; run < runs; run++) {
      const results = await runSpecs(proxy.url);
      expect(failures(results), build).toEqual(failing);
      expect(verdicts(results), build).toEqual(replayed);
    }
  }
});
