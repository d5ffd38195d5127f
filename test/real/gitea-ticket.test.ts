import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { GITEA_ENV, startGitea } from '../support/gitea.ts';
import { startGiteaProxy } from '../support/gitea-proxy.ts';
import { runTicket, ticketProject } from '../support/tickets.ts';

const ALL_PASS = { AC1: 'pass', AC2: 'pass', AC3: 'pass', AC4: 'pass', AC5: 'pass', AC6: 'pass' };

test('the milestones ticket fails AC4 alone, and retests tell a partial, a good and a harmful fix apart', async () => {
  const proxy = await startGiteaProxy();
  const gitea = await startGitea({ publicUrl: proxy.url });
  proxy.target = gitea.url;
  const profile = `environments:\n  local: { url: "${proxy.url}", build: GET /api/v1/version }\n`;
  const project = ticketProject('gitea', GITEA_ENV, profile);
  onTestFinished(() => Promise.all([project.close(), proxy.close(), gitea.close()]));
  const retest = (build) => {
    proxy.build = build;
    return runTicket(project);
  };

  const first = await runTicket(project, '--scenarios', 'scenarios.qa.yaml');
  expect(first).toMatchObject({ exit: 1, verdicts: { ...ALL_PASS, AC4: 'fail' }, findings: ['B-1 AC4 open'] });
  const report = readFileSync(join(project.dir, first.session, '99-report.md'), 'utf8');
  expect(report).toMatch(/B-1.*422.*201/);
  expect(report).not.toContain(GITEA_ENV.GITEA_PASSWORD);

  expect(await retest('partial-fix')).toMatchObject({
    exit: 1,
    round: 2,
    verdicts: first.verdicts,
    findings: ['B-1 AC4 open'],
  });
  expect(await retest('good-fix')).toMatchObject({ exit: 0, verdicts: ALL_PASS, findings: ['B-1 AC4 fixed'] });
  expect(await retest('broken-fix')).toMatchObject({
    exit: 1,
    verdicts: { ...ALL_PASS, AC1: 'fail' },
    findings: ['B-1 AC4 fixed', 'B-2 AC1 open'],
  });
}, 1_200_000);
